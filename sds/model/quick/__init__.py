"""The quick policy: a small player that is compiled with the game, to play thousands of them."""
