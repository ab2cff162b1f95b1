"""Plays a game forward from a seed, with no Java. `sds.model.game.Game` is the way in."""

VERSION = 2
"""Raised when the same seed comes to give other games, so that stored results can tell."""
