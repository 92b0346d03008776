"""One episode of a drill as a lone client holds it: the trainer, or a player."""

from typing import Any

import numpy as np

from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.percept import Percept
from touchline.runtime.jit.records import Array, new_array
from touchline.trainer.drills.drill import Drill
from touchline.trainer.drills.episode import Episode
from touchline.trainer.drills.judging import judge_of
from touchline.trainer.practice.snapshots import read_picture

DEFENDERS, ATTACKERS = "Defenders", "Attackers"  # the teams' names
THE_ONE: Any = np.zeros(1, np.int64)  # what compiled code takes as `which`


class Station:
    def __init__(self, drill: Drill, rules: Rules) -> None:
        self.judge = judge_of(drill)
        self.rules, self.episodes = new_array(Rules), new_array(Episode)
        self.rules[0] = rules
        self.episode = self.episodes[0]
        self.episode.truth = self.episode.start = drill.empty_picture()
        self.truth = self.episode.truth

    def read_picture(self, percepts: Array[Percept]) -> bool:
        """True if the referee has interfered."""
        return read_picture(self.episodes, percepts, self.rules)
