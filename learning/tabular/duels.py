"""Q-learning for the duel table, whose steps come from real play and so are few and noisy."""

import numpy as np
from numpy.typing import NDArray

from touchline.learning.tabular.qlearning import QSettings, Table, q_update

DISCOUNT = 0.8  # for each step
# A cell is the mean of its visits. Its empty start counts as a few, and old ones slowly fade.
EMPTY_VISITS, MAX_VISITS = 10, 5000


def learn_step(
    table: Table, state: int, action: int, reward: float, next_state: int, terminal: bool
) -> tuple[int, int]:
    """Update the value and the visits of one stance. Returns where they are in the flat table."""
    values, visits = np.split(table, 2)
    count = visits[state, action] = min(max(visits[state, action], 0) + 1, MAX_VISITS)
    settings = QSettings(rate=1.0 / (count + EMPTY_VISITS), discount=DISCOUNT)
    q_update(values, state, action, reward, next_state, terminal, settings)
    cell = state * table.shape[1] + action
    return cell, values.size + cell


def with_visits_added(table: Table, start: Table, end: Table) -> Table:
    """`table`, with the visits too that turned `start` into `end`."""
    values, visits = np.stack([np.split(each, 2) for each in (table, end, start)], axis=1)
    weights = np.maximum(visits, 0) + EMPTY_VISITS
    sums = values * weights
    weight = np.maximum(weights[0] + weights[1] - weights[2], EMPTY_VISITS)
    mean = (sums[0] + sums[1] - sums[2]) / weight
    joined = np.vstack([mean, np.minimum(weight - EMPTY_VISITS, MAX_VISITS)])
    # Where only one of them has moved on, it stays as it is to the last bit.
    return np.select([_is_same(table, start), _is_same(end, start)], [end, table], joined)


def _is_same(first: Table, second: Table) -> NDArray[np.bool_]:
    """For each value and each count of visits, whether the cell has both alike."""
    return np.tile(np.logical_and(*np.split(first == second, 2)), (2, 1))
