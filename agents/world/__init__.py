"""What a player believes, and how percepts change it."""
