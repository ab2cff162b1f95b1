"""A match's terms, its games' forces and boards, and its results."""
