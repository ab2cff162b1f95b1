"""Fits the planner's weights."""
