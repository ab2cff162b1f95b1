"""Which unit acts, and where it deploys, moves, shoots and strikes."""
