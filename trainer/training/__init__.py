"""Training a policy for a drill, in the arena."""
