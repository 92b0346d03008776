"""The trainer actor, which sets scenes and ends episodes."""
