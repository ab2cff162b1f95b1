"""Matches, their statistics, and weight fitting."""
