"""Starts the player's own MegaMek or MekHQ with SDS inside."""
