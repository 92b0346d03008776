"""Playing matches for their notes, and fitting a team's judgement to them."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, cast

import attrs
import numpy as np
from numpy.typing import NDArray

from touchline.agents.policy.learned import DrillPolicy, table_policy
from touchline.agents.policy.playbook import Playbook
from touchline.agents.policy.policy import STANCE_TABLE, empty_table
from touchline.learning.judgement.notes import Notes, note_cycle
from touchline.learning.tabular.duels import learn_step
from touchline.matches.fast import FastMatch
from touchline.runtime.errors import UserError
from touchline.runtime.jit.records import Array, new_array

Floats = NDArray[np.float64]

HELD_OUT = 5  # about one match in so many is kept from the fit, to judge it by
RIDGE = 0.5  # keeps a weight finite where the notes leave it free
NEWTON_STEPS = 25
LEAST_DOUBT = 0.01


@attrs.frozen(eq=False)
class Observed:
    """One match's `Kick` and `Transition` records."""

    kicks: NDArray[Any]
    steps: NDArray[Any]


@attrs.frozen
class Fit:
    """Losses are log losses in the held-out matches: without the model, and with it."""

    policy: DrillPolicy
    cases: int
    loss_before: float
    loss: float


def observe_match(books: Sequence[Array[Playbook]], seed: int) -> Observed:
    match, pads = FastMatch(books, seed), new_array(Notes)
    while match.run(1):
        note_cycle(pads, match.arenas, match.minds)
    notes = cast(Any, pads)[0]
    kicks = notes["kicks"][: notes["kick_count"]]
    return Observed(kicks[kicks["settled"]], notes["steps"][: notes["step_count"]].copy())


def fit_passes(matches: Sequence[Observed], opponents: int) -> Fit:
    """It is set beside the chance that the race to the ball gives."""
    seen, unseen = (kicks[kicks["is_pass"]] for kicks in _split(matches, opponents))
    return _fit("passes", seen, unseen, ("pass_features", "kept"), unseen["reckoned"])


def fit_places(matches: Sequence[Observed], opponents: int) -> Fit:
    """It is set beside one chance for all places."""
    seen, unseen = (kicks[kicks["kept"]] for kicks in _split(matches, opponents))
    return _fit("places", seen, unseen, ("place_features", "scored"), seen["scored"].mean())


def fit_stances(matches: Sequence[Observed]) -> DrillPolicy:
    table = empty_table()
    for match in matches:
        for _, *step in match.steps.tolist():
            learn_step(table, *step)
    return table_policy(STANCE_TABLE, table)


def _split(matches: Sequence[Observed], opponents: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The `opponents` take turns, and both parts must have them all."""
    period = next(each for each in itertools.count(HELD_OUT) if math.gcd(each, opponents) == 1)
    seen = [match.kicks for number, match in enumerate(matches) if number % period]
    return np.concatenate(seen), np.concatenate([match.kicks for match in matches[::period]])


def _fit(
    name: str, seen: NDArray[Any], unseen: NDArray[Any], fields: tuple[str, str], before: Floats
) -> Fit:
    """`fields` are the features' and the outcome's."""
    if not (len(seen) and len(unseen)):
        raise UserError(f"the matches showed nothing to learn {name} from")
    features, outcome = fields
    weights = _logistic_regression(seen[features], seen[outcome])
    chances = before, _chances(unseen[features], weights)
    losses = (_log_loss(each, unseen[outcome]) for each in chances)
    return Fit(table_policy(name, weights[None]), len(seen), *losses)


def _chances(features: Floats, weights: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * features @ weights)


def _logistic_regression(features: Floats, outcomes: NDArray[np.bool_]) -> Floats:
    weights = np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = _chances(features, weights)
        slope = features.T @ (chances - outcomes) + RIDGE * weights
        curvature = (features.T * chances * (1.0 - chances)) @ features
        weights -= np.linalg.solve(curvature + RIDGE * np.eye(len(weights)), slope)
    return weights


def _log_loss(chances: Floats, outcomes: NDArray[np.bool_]) -> float:
    chances = np.clip(chances, LEAST_DOUBT, 1.0 - LEAST_DOUBT)
    return float(-np.log(np.where(outcomes, chances, 1.0 - chances)).mean())
