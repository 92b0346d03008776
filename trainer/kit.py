"""All that it takes to define a drill of one's own, to run it, and to keep a policy."""

from touchline.agents.drills.picture import Figure, Picture
from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.skills.moves import Do, Move
from touchline.learning.store.drill_policies import load_drill_policy, save_drill_policy
from touchline.runtime.game.chance import Chance, uniform
from touchline.runtime.game.geometry import direction, polar, wrap
from touchline.trainer.drills.catalogue import drill_named
from touchline.trainer.drills.drill import SKILLS, Drill, Outcome
from touchline.trainer.ground.scoring import Score
from touchline.trainer.running import run_drill

__all__ = [
    "SKILLS",
    "Chance",
    "Do",
    "Drill",
    "DrillPolicy",
    "Figure",
    "Move",
    "Outcome",
    "Picture",
    "Score",
    "direction",
    "drill_named",
    "load_drill_policy",
    "polar",
    "run_drill",
    "save_drill_policy",
    "uniform",
    "wrap",
]
