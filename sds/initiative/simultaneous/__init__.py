"""Simultaneous movement: both sides plot in secret, and the plots run a hex at a time."""
