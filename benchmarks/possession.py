"""How often players know whose ball it is: the state machine beside the one-cycle estimate.

python benchmarks/possession.py [MATCHES] [FIRST_SEED]

The truth for a play_on cycle is the team that next kicks or tackles the ball in the arena.
"""

import sys
from typing import Any

import numpy as np
from scipy import stats

from touchline.agents.policy.policy import playbook_of
from touchline.agents.world.model import Possession
from touchline.arena.state import KICK_MISSED, KICKED, TACKLE_MISSED, TACKLED
from touchline.learning.store.policies import load_policy
from touchline.matches.fast import FastMatch
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, RIGHT, TEAM_SIZE
from touchline.runtime.jit.warmup import warm_up

SIDES = np.repeat([LEFT, RIGHT], TEAM_SIZE)


def score_match(match: FastMatch) -> list[float]:
    """The accuracy of each estimate, then how often each changes its mind per 100 cycles."""
    arenas: Any = match.arenas
    minds: Any = match.minds
    world, race = minds["world"], minds["world"]["race"]
    beliefs, truths, lying = [], [], np.zeros(len(SIDES), bool)
    while match.run(1):
        events = arenas["players"]["events"][0]
        tackling = events & (TACKLED | TACKLE_MISSED) == TACKLED
        touched = set(SIDES[(events & (KICKED | KICK_MISSED) == KICKED) | (tackling & ~lying)])
        lying = tackling
        if touched:  # both teams at once settle nothing
            truths += [sum(touched)] * (len(beliefs) - len(truths))
        if arenas["mode"][0] == Call.PLAY_ON:
            first = np.minimum(race["mine"], race["mate_cycles"]) < race["opponent_cycles"]
            beliefs.append(np.where([world["possession"] == Possession.OURS, first], SIDES, -SIDES))
    truth, belief = np.array(truths), np.array(beliefs[: len(truths)])
    right = belief[truth != 0] == truth[truth != 0, None, None]
    changes = belief[1:] != belief[:-1]
    return [*(100 * right.mean(axis=(0, 2))), *(100 * changes.mean(axis=(0, 2)))]


def main(matches: int = 20, first_seed: int = 500_000) -> None:
    warm_up(["touchline.matches.fast"])
    book = playbook_of(load_policy("default"))
    seeds = range(first_seed, first_seed + matches)
    scores = np.array([score_match(FastMatch([book, book], seed)) for seed in seeds])
    margins = stats.t.ppf(0.975, matches - 1) * stats.sem(scores)
    for column, name in enumerate(("state machine", "one cycle")):
        accuracy, changes = scores[:, column].mean(), scores[:, column + 2].mean()
        print(
            f"{name}: {accuracy:.1f}% ± {margins[column]:.1f}, {changes:.1f} changes per 100 cycles"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
