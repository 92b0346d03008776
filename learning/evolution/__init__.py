"""Searching for better genes, behind one ask-and-tell interface."""
