"""Curves of learning, as tables and pictures."""
