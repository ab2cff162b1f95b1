"""Finds the player's MegaMek and Java, and starts SDS from an icon."""
