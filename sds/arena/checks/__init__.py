"""Measures played games against the rules, the model and what a tactic promises."""
