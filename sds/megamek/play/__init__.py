"""`sds play`: a seat in a player's game, from the lobby to the end."""
