"""Plays a game forward from a seed, with no Java. `sds.model.game.Game` is the way in."""
