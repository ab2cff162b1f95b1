"""Runs MegaMek and the bridge in a JVM."""
