"""Many episodes of a drill as one Gymnasium vector environment, stepped in compiled code."""

from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from touchline.trainer.drills.drill import Drill
from touchline.trainer.envs.pitches import (
    METADATA,
    OUTCOME_NAMES,
    PLAYING,
    TIMEOUT,
    pitches_for_one,
)
from touchline.trainer.envs.single import SEEDS
from touchline.trainer.sides import DEFAULT_ATTACKER

OUTCOMES = np.array(OUTCOME_NAMES, object)


class DrillVectorEnv(VectorEnv[Any, Any, Any]):
    """Pitch i plays as a `DrillEnv` with the seed plus i. After its end, a step resets it."""

    metadata: ClassVar[dict[str, Any]] = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(
        self,
        drill: str | Drill,
        num_envs: int = 1,
        *,
        attacker: str = DEFAULT_ATTACKER,
        vision: str = "full",
        actions: str = "drill",
        agent: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        pitches, self._index = pitches_for_one(
            drill, num_envs, agent, attacker, vision, actions, render_mode
        )
        self._pitches, self._ground = pitches, pitches.ground
        self._ended: Any = None  # which pitches are to be reset; None before the first time
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = pitches.observation_space()
        self.single_action_space = pitches.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        elif seed is None and self._ended is None:
            seed = self.np_random.integers(SEEDS, size=self.num_envs).tolist()
        if seed is not None and len(seed) != self.num_envs:
            raise ValueError(f"{len(seed)} seeds for {self.num_envs} environments")
        for pitch, own in enumerate(seed or ()):
            self._pitches.seed(pitch, own)
        self._ground.restart(self._ground.all)
        self._ended = np.zeros(self.num_envs, bool)
        return self._observations(), {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:  # noqa: ANN401
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        ground = self._ground
        self._pitches.give(self._index, actions, (self.num_envs,))
        ground.step((~self._ended).nonzero()[0])
        if len(resetting := self._ended.nonzero()[0]):
            ground.restart(resetting)
            ground.rewards[resetting] = 0.0
        ended, truncated = ground.outcomes != PLAYING, ground.outcomes == TIMEOUT
        info = (
            {"outcome": OUTCOMES[ground.outcomes], "_outcome": ended.copy()} if ended.any() else {}
        )
        rewards, self._ended = ground.rewards * self._pitches.sign(self._index), ended
        return self._observations(), rewards, ended & ~truncated, truncated, info

    def render(self) -> Any:  # noqa: ANN401
        return tuple(map(self._pitches.draw, range(self.num_envs))) if self.render_mode else None

    def _observations(self) -> Any:  # noqa: ANN401
        seen = self._ground.observations[:, self._index]
        return seen[:, 0].astype(np.int64) if self._pitches.drill.states else seen.copy()
