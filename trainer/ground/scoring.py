"""Playing an exact number of episodes, and counting how they ended."""

from collections.abc import Callable

import attrs
import numpy as np

from touchline.trainer.drills.drill import Drill, Outcome
from touchline.trainer.ground.ground import Ground
from touchline.trainer.players.choosing import Chooser

PITCHES = 256  # enough to hide Python's share, and few enough for the processor's cache
SCORING_STREAM = 0  # training draws from others, so these episodes are always unseen
REPORT_PERIOD = 256  # cycles


@attrs.frozen
class Score:
    counts: dict[str, int]  # of the episodes, by outcome
    steps: int
    reward: float  # in all

    @property
    def episodes(self) -> int:
        return sum(self.counts.values())

    @property
    def mean_reward(self) -> float:
        return self.reward / max(self.episodes, 1)

    @property
    def outcomes(self) -> dict[str, float]:
        """Each outcome's share of all episodes."""
        return {name: count / max(self.episodes, 1) for name, count in self.counts.items()}


def score_of(drill: Drill, counts: list[int], steps: int, reward: float) -> Score:
    """`counts` is indexed by `Outcome`."""
    shown = [
        it for it in Outcome if it and (it <= Outcome.FAILURE or it in drill.outcomes or counts[it])
    ]
    return Score({it.name.lower(): counts[it] for it in shown}, steps, reward)


def play_episodes(
    ground: Ground,
    chooser: Chooser | None,
    episodes: int,
    *seed: int,
    report: Callable[[int], None] = lambda _: None,
) -> Score:
    """Each pitch has its quota: stopping at a total would favour short episodes."""
    pitches = len(ground.all)
    left = episodes // pitches + (ground.all < episodes % pitches)
    counts, rewards, steps, cycle = np.zeros(len(Outcome), np.int64), np.zeros(pitches), 0, 0
    ground.outcomes[:], ground.rewards[:] = Outcome.PLAYING.value, 0.0  # idle pitches keep these
    ground.seed_all(*seed)
    ground.restart(busy := np.flatnonzero(left))
    while len(busy):
        if chooser:
            ground.choose(chooser, busy)
        ground.step(busy)
        steps, cycle = steps + len(busy), cycle + 1
        rewards += ground.rewards
        if len(ended := ground.outcomes.nonzero()[0]):
            counts += np.bincount(ground.outcomes[ended], minlength=len(Outcome))
            left[ended] -= 1
            busy = left.nonzero()[0]
            ground.outcomes[ended], ground.rewards[ended] = Outcome.PLAYING.value, 0.0
            ground.restart(ended[left[ended].nonzero()])
        if cycle % REPORT_PERIOD == 0:
            report(int(counts.sum()))
    return score_of(ground.drill, counts.tolist(), steps, float(rewards.sum()))
