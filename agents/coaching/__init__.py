"""The online coach's decisions."""
