"""What each side is fighting for, and the one judge of how it stands."""
