"""The training ground: many episodes of a drill at once, compiled, in the arena."""
