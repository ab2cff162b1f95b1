"""Which unit deploys or moves, and where."""
