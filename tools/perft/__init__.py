"""Counts the moves that SDS generates against all those that MegaMek allows."""
