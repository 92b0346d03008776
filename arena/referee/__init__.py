"""The automatic referee: the laws of the game as rcssserver 19 applies them."""
