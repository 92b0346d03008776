"""A drill as a Gymnasium environment."""

from typing import Any, ClassVar

import gymnasium

from touchline.trainer.drills.drill import Drill
from touchline.trainer.envs.pitches import (
    METADATA,
    OUTCOME_NAMES,
    PLAYING,
    TIMEOUT,
    pitches_for_one,
)
from touchline.trainer.sides import DEFAULT_ATTACKER

SEEDS = 2**63


class DrillEnv(gymnasium.Env[Any, Any]):
    """`agent` is the player to control; by default the drill's last defender."""

    metadata: ClassVar[dict[str, Any]] = METADATA  # type: ignore[misc]

    def __init__(
        self,
        drill: str | Drill,
        *,
        attacker: str = DEFAULT_ATTACKER,
        vision: str = "full",
        actions: str = "drill",
        agent: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        pitches, self._index = pitches_for_one(
            drill, 1, agent, attacker, vision, actions, render_mode
        )
        self._pitches, self._ground = pitches, pitches.ground
        self._sign = pitches.sign(self._index)
        self._seeded = self._playing = False
        self.observation_space = pitches.observation_space()
        self.action_space = pitches.action_space()
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._seeded:
            self._pitches.seed(0, int(self.np_random.integers(SEEDS)) if seed is None else seed)
        self._ground.restart(self._ground.all)
        self._seeded = self._playing = True
        return self._pitches.observation(self._index), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:  # noqa: ANN401
        """The last step of an episode has its `outcome` in the info."""
        if not self._playing:
            raise gymnasium.error.ResetNeeded("no episode is in play; call reset")
        ground = self._ground
        self._pitches.give(self._index, action)
        ground.step(ground.all)
        outcome, seen = ground.outcomes.item(), self._pitches.observation(self._index)
        reward, self._playing = self._sign * ground.rewards.item(), outcome == PLAYING
        if self._playing:
            return seen, reward, False, False, {}
        truncated = outcome == TIMEOUT
        return seen, reward, not truncated, truncated, {"outcome": OUTCOME_NAMES[outcome]}

    def percept(self) -> Any:  # noqa: ANN401
        """What the server told the agent in this cycle, before he made anything of it."""
        return self._pitches.percept(self._index)

    def render(self) -> Any:  # noqa: ANN401
        return self._pitches.draw(0)
