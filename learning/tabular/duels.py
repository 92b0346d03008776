"""Q-learning for the duel table, whose steps come from real play and so are few and noisy."""

import numpy as np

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
