"""Learning with a table of action values."""
