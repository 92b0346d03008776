"""Matches without actors: the fast loop and series."""
