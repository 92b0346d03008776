"""`touchline train`: registers one command for each way of learning offline."""

import typer

from touchline.cli.evolve import evolution_by
from touchline.cli.train_drills import training_by

train = typer.Typer(rich_markup_mode=None, help="Learn offline. Every run can be resumed.")
train.command("q", help="Learn a drill by tabular Q-learning.")(training_by("q"))
train.command("dqn", help="Learn a drill by deep Q-learning.")(training_by("dqn"))
train.command("ppo", help="Learn a drill by PPO.")(training_by("ppo"))
train.command("ga", help="Evolve the genes by a genetic algorithm.")(evolution_by("ga"))
train.command("pso", help="Optimise the genes by a particle swarm.")(evolution_by("pso"))
