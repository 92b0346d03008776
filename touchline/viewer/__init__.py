"""The viewer: a page on loopback that shows a live match, a game log or a recording."""
