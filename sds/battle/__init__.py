"""The board, the units and the arithmetic of a fight."""
