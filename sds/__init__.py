"""SDS, an AI opponent for MegaMek."""

__version__ = "0.1.0"
