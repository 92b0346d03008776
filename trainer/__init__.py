"""Drills, the trainer actor, and training. `touchline.trainer.envs` has the environments."""
