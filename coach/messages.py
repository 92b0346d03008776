"""What the coach tells the learner."""

import attrs

Style = tuple[float, ...]  # the opponents' shape so far, as `tally.style_of` gives it


@attrs.frozen
class OpponentMet:
    cycle: int
    name: str


@attrs.frozen
class Scouted:
    """Sent once, as soon as he has seen enough of the opponents to tell their style."""

    cycle: int
    style: Style


@attrs.frozen
class HalfEnded:
    cycle: int
    length: int = attrs.field(validator=attrs.validators.gt(0))  # in cycles
    margin: float  # the dense one, of this half alone
    style: Style
    last: bool
