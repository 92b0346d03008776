"""A match after the fact: its frames as arrays, the figures in them, and the report."""
