"""Play with the ball: generate, score, choose; and the runs that support it."""
