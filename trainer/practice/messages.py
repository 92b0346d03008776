"""What the learner of a drill is told, and what he tells the player who learns."""

import attrs

from touchline.agents.policy.learned import DrillPolicy

NO_ACTION = -1


@attrs.frozen
class Moved:
    """From the player, in every cycle. Between episodes he takes no action."""

    cycle: int
    seen: tuple[float, ...]
    action: int


@attrs.frozen
class Judged:
    """From the trainer: what the last cycle's action earned."""

    cycle: int
    reward: float
    outcome: int
    progress: float  # the share of the episodes that have been played


@attrs.frozen
class Taught:
    """From the learner. It holds from the player's next decision."""

    steps: int  # learned from so far
    policy: DrillPolicy
    random_share: float
    samples: bool
