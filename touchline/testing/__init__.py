"""Help for testing a team: replay tests under pytest, and matches on a bad network."""
