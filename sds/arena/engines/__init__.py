"""Plays a match's games, on MegaMek or in the model."""
