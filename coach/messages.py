"""What the coach tells the learner."""

import attrs


@attrs.frozen
class HalfEnded:
    """The goals are those of this half alone."""

    cycle: int
    goals_for: int
    goals_against: int
    last: bool
