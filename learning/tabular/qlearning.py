"""Tabular Q-learning."""

from typing import NamedTuple

import numpy as np

from touchline.runtime.jit.decorators import kernel

Table = np.ndarray[tuple[int, int], np.dtype[np.float64]]
"""The value of each action (column) in each state (row)."""


class QSettings(NamedTuple):
    """The defaults are those of the WIT2017 paper."""

    rate: float = 0.1
    discount: float = 0.9


@kernel
def q_update(
    table: Table,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    terminal: bool,
    settings: QSettings,
) -> None:
    """Move one cell of `table` towards the reward plus the best that can follow."""
    future = 0.0 if terminal else settings.discount * table[next_state].max()
    table[state, action] += settings.rate * (reward + future - table[state, action])
