"""What a defender observes and may do in each drill. Drills and matches share it."""
