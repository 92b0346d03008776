"""All that runs inside a match: the player's brain and the coach's decisions."""
