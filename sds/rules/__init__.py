"""The game as one state of arrays, and each of its rules as a compiled kernel."""
