"""Choosing actions by a table or a network, with or without exploration."""

import math
from typing import Any, cast

import numpy as np

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.network import Layout, Scratch, best_of, forward
from touchline.runtime.game.chance import Chance, below, draw
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array, Record, Single, new_array
from touchline.trainer.players.part import Part


class Method(Record):
    actions: int
    tabular: bool
    layout: Layout
    random_share: float  # of the choices
    samples: bool  # the outputs are the logits of a distribution, and he draws from it
    scratch: Scratch


@kernel
def _sample(logits: Array[Single], chance: Chance) -> int:
    """The largest logit after Gumbel noise is a draw from their softmax."""
    best, best_value = 0, -math.inf
    for index in range(len(logits)):
        value = logits[index] - math.log(-math.log(draw(chance)))
        if value > best_value:
            best, best_value = index, value
    return best


@entry
def choose(
    methods: Array[Method],
    weights: Array[Single],
    parts: Array[Part],
    seen: Array[Single],
    actions: Array[int],
    rows: Array[int],
) -> None:
    """Fill `actions` for the parts in `rows`."""
    method, features = methods[0], len(seen) // len(parts)
    for at in rows:
        chance = parts[at].chance
        if method.random_share > 0.0 and draw(chance) < method.random_share:
            actions[at] = below(chance, method.actions)
        elif method.tabular:
            state = min(max(int(seen[at]), 0), method.layout.widths[0] - 1)
            actions[at] = best_of(weights[state * method.actions : (state + 1) * method.actions])
        else:
            for feature in range(features):
                method.scratch[feature] = seen[at * features + feature]
            outputs = forward(method.layout, weights, method.scratch[:])
            actions[at] = _sample(outputs, chance) if method.samples else best_of(outputs)


class Chooser:
    """Until it adopts a policy, it chooses at random."""

    def __init__(self, actions: int) -> None:
        self.methods = new_array(Method)
        self.weights = cast(Any, np.zeros(1, np.float32))
        self.methods[0].actions, self.methods[0].random_share = actions, 1.0

    def adopt(self, policy: DrillPolicy, random_share: float = 0.0, samples: bool = False) -> None:
        method = self.methods[0]
        policy.describe(method.layout)
        method.tabular, method.random_share, method.samples = policy.tabular, random_share, samples
        self.weights = policy.weights
