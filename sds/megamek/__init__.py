"""Finding MegaMek, and building and launching the bridge."""
