"""Compiles the bridge for the player's MegaMek."""
