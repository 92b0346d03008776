"""The deep learners' settings. They stand apart so that reading them needs no JAX."""

import attrs

from touchline.agents.policy.network import MAX_LAYERS
from touchline.learning.lessons import check_course


@attrs.frozen(kw_only=True)
class DqnCourse:
    steps: int = 2_000_000
    shared: tuple[int, ...] = (96,)  # widths of the layers before the heads part
    head: tuple[int, ...] = (64,)  # and of those in each head
    double: bool = True
    duelling: bool = True
    prioritised: bool = True
    discount: float = 0.97
    first_rate: float = 2e-3
    last_rate: float = 0.0
    batch: int = 256
    steps_per_update: int = 64
    memory: int = 1 << 18  # steps
    target_share: float = 0.02  # of the way to the network that its target moves in an update
    first_exploration: float = 1.0
    last_exploration: float = 0.03
    exploration_falls: float = 0.04  # over this share of the course
    priority_power: float = 0.5
    first_correction: float = 0.5  # of the bias that priorities bring; it rises to 1
    value_first: int = 0  # lessons in which only the value head learns
    lesson_steps: int = 2048

    def __attrs_post_init__(self) -> None:
        check_course(self)
        if len(self.shared) + len(self.head) >= MAX_LAYERS:
            raise ValueError(f"there can be at most {MAX_LAYERS - 1} hidden layers")
        if self.memory < self.lesson_steps or self.exploration_falls == 0.0:
            raise ValueError("memory must hold a lesson, and exploration_falls must exceed 0")


DQN_PAPER = DqnCourse(steps=5_000_000, shared=(256,), head=(256,) * 4, first_rate=5e-4)
"""The paper gives the network and the steps; the rest is ours."""
DQN_REFRESHER = DqnCourse(first_rate=1e-5, first_exploration=0.03, value_first=2)
"""For a network that is good already. A policy does not keep the value head."""


@attrs.frozen(kw_only=True)
class PpoCourse:
    steps: int = 3_000_000
    actor: tuple[int, ...] = (64, 64)  # widths of the hidden layers
    critic: tuple[int, ...] = (64, 64)
    discount: float = 0.997
    trace: float = 0.93  # the lambda of generalised advantage estimation
    first_rate: float = 2e-3
    last_rate: float = 0.0
    clip: float = 0.2  # of the ratio of an action's new probability to its old
    first_entropy_worth: float = 0.005
    last_entropy_worth: float = 0.0
    script_share: float = 0.7  # of the actions at first, where the drill offers the script
    epochs: int = 3
    batch: int = 1024
    value_first: int = 0  # lessons in which only the critic learns
    lesson_steps: int = 8192

    def __attrs_post_init__(self) -> None:
        check_course(self)
        if not 0.0 < self.script_share < 1.0:
            raise ValueError("script_share must lie between 0 and 1")
        if len(self.actor) >= MAX_LAYERS or self.batch > self.lesson_steps:
            raise ValueError(f"actor takes up to {MAX_LAYERS - 1} layers, batch up to lesson_steps")


PPO_REFRESHER = PpoCourse(first_rate=2e-4, first_entropy_worth=0.0, value_first=2)
"""For a network that is good already. A policy does not keep the critic."""
