"""What a drill on a server is to be: plain data, from which a replay builds the same actors."""

from enum import StrEnum

import attrs

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.sheet import Script


class Who(StrEnum):
    """Who plays a side's parts. With `POLICY`, any other defenders are match players."""

    POLICY = "policy"
    MATCH = "match"
    DRIBBLER = "dribbler"
    SWERVER = "swerver"
    GUEST = "guest"


@attrs.frozen
class Practice:
    drill: str
    source: Script | None  # a user's drill
    episodes: int = attrs.field(validator=attrs.validators.ge(1))
    defender: Who
    attacker: Who
    policy: DrillPolicy | None = None  # without one he moves at random, or learns from nothing
    learns: bool = False
