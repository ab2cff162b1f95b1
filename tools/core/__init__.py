"""Finds which of MegaMek's members the bridge names, and rehearses the loss of each."""
