"""Reads designs and boards out of MegaMek."""
