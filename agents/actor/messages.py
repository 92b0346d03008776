"""What players tell the learner, and are told by it. No message here carries a position or a plan.

That keeps the league's rule that players share what they perceive only by `say` and `hear`.
"""

import math

import attrs

from touchline.agents.policy.genes import check_genome
from touchline.agents.policy.playbook import DUEL_STATES, DUEL_TABLE_SHAPE, STANCES

_is_state = attrs.validators.in_(range(DUEL_STATES))


def _is_finite(_message: object, field: attrs.Attribute[float], value: float) -> None:
    if not math.isfinite(value):
        raise ValueError(f"{field.name} is {value}")


@attrs.frozen
class Experience:
    """One step of a real duel, from a player to the learner."""

    cycle: int
    unum: int
    state: int = attrs.field(validator=_is_state)
    action: int = attrs.field(validator=attrs.validators.in_(range(STANCES)))
    reward: float = attrs.field(validator=_is_finite)
    next_state: int = attrs.field(validator=_is_state)
    terminal: bool


@attrs.frozen
class QValues:
    """New values for some cells of the flat table. They hold from a player's next decision."""

    cycle: int  # of the last step behind them
    updates: int  # that led to them
    cells: tuple[int, ...]
    values: tuple[float, ...]

    def __attrs_post_init__(self) -> None:
        for cell, value in zip(self.cells, self.values, strict=True):
            if not (0 <= cell < math.prod(DUEL_TABLE_SHAPE) and math.isfinite(value)):
                raise ValueError(f"cell {cell} cannot be {value}")


@attrs.frozen
class NewGenome:
    """The next generation's genes. Players take them up while play is stopped."""

    cycle: int
    generation: int
    genome: tuple[float, ...]
    champion_changed: bool
    reason: str  # what changed and why

    def __attrs_post_init__(self) -> None:
        check_genome(self.genome)
