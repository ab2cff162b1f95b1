"""Compiles the bridge against what is known of newer MegaMek: a table of its declarations."""
