"""What to do in each play mode."""
