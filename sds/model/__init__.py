"""Plays a game forward from a seed, with no Java. `Game` is the way in."""
