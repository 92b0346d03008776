"""Play without the ball: blocking, marking, duels and the goalkeeper."""
