"""`touchline train`: registers one command for each way of learning offline."""

import typer

from touchline.cli.evolve import Schedule, evolution_by
from touchline.cli.judgement import judgement
from touchline.cli.train_drills import training_by

train = typer.Typer(rich_markup_mode=None, help="Learn offline.")
train.command("q", help="Learn a drill by tabular Q-learning.")(training_by("q"))
train.command("dqn", help="Learn a drill by deep Q-learning.")(training_by("dqn"))
train.command("ppo", help="Learn a drill by PPO.")(training_by("ppo"))
train.command("ga", help="Evolve the evaluator by a genetic algorithm.")(
    evolution_by("ga", Schedule.RACE, 30)
)
train.command("pso", help="Optimise the evaluator by a particle swarm.")(
    evolution_by("pso", Schedule.RACE, 30)
)
train.command("es", help="Evolve evaluator, formations and tactics by an evolution strategy.")(
    evolution_by("es", Schedule.SAMPLE, 90)
)
train.command()(judgement)
