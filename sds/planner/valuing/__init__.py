"""What a unit, a hit, heat and a hex's hazards are worth."""
