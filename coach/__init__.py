"""The coach and learner actors."""
