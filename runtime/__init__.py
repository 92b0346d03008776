"""What the arena and the agents share: the game's facts, the protocol and the plumbing."""
