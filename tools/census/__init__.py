"""Plays a design of every class of ground unit on real MegaMek, and says what went wrong."""
