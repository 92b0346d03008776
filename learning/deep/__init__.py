"""Learners that train a network, on JAX. What they make plays without it."""
