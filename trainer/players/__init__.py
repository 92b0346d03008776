"""Our players in a drill: what they take in, and who or what chooses their moves."""
