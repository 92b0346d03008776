"""Policies and what has been learned, on disk."""
