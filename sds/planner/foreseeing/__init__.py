"""What the enemy is likely to do about a move."""
