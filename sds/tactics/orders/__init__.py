"""Orders in a player's words: the grammar, what each order does, and the replies."""
