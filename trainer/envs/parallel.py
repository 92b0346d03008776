"""Several players of a drill or a whole match, as a PettingZoo parallel environment."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from touchline.runtime.errors import UserError
from touchline.trainer.drills.catalogue import drill_named
from touchline.trainer.drills.drill import Drill
from touchline.trainer.drills.whole_match import WHOLE_MATCH
from touchline.trainer.envs.pitches import (
    METADATA,
    OUTCOME_NAMES,
    PLAYING,
    TIMEOUT,
    Pitches,
    player_names,
)
from touchline.trainer.envs.single import SEEDS

ByAgent = dict[str, Any]


class TeamEnv(ParallelEnv):  # type: ignore[misc]
    """`agents` has names, such as `attacker_0`, or kinds, such as `attacker`. Default: all."""

    metadata: ClassVar[dict[str, Any]] = METADATA | {"name": "touchline_v0"}

    def __init__(
        self,
        drill: str | Drill,
        *,
        agents: str | Sequence[str] | None = None,
        attacker: str = "match",
        vision: str = "full",
        actions: str = "skills",
        render_mode: str | None = None,
        settings: Mapping[str, float] = {},
    ) -> None:
        drill = drill_named(drill)
        names = player_names(drill)
        self.possible_agents = [*dict.fromkeys(_expanded(agents, names))]
        self.agents: list[str] = []
        self.render_mode = render_mode
        choices = attacker, vision, actions, render_mode, settings
        self._pitches = pitches = Pitches(drill, 1, self.possible_agents, *choices)
        self.observation_spaces = {it: pitches.observation_space() for it in self.possible_agents}
        self.action_spaces = {it: pitches.action_space() for it in self.possible_agents}
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._pitches.seed(0, int(self._seeds.integers(SEEDS)))
        self._pitches.ground.restart(self._pitches.ground.all)
        self.agents = self.possible_agents[:]
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        """All agents end together. One who is sent off stays, and his actions are void."""
        pitches, ground, agents = self._pitches, self._pitches.ground, self.agents
        if not agents:
            raise RuntimeError("no episode is in play; call reset")
        if odd := set(actions) ^ set(agents):
            raise ValueError(f"each agent needs one action; see {sorted(odd, key=str)[0]!r}")
        for agent in agents:
            pitches.give(pitches.indices[agent], actions[agent])
        ground.step(ground.all)
        outcome, reward = ground.outcomes.item(), ground.rewards.item()
        truncated = outcome == TIMEOUT and not pitches.drill.refereed
        seen, ended = self._observations(), outcome != PLAYING
        self.agents = [] if ended else agents
        return (
            seen,
            {agent: reward * pitches.sign(pitches.indices[agent]) for agent in agents},
            dict.fromkeys(agents, ended and not truncated),
            dict.fromkeys(agents, truncated),
            {agent: {"outcome": OUTCOME_NAMES[outcome]} if ended else {} for agent in agents},
        )

    def percept(self, agent: str) -> Any:  # noqa: ANN401
        """What the server told `agent` in this cycle, before he made anything of it."""
        return self._pitches.percept(self._pitches.indices[agent])

    def render(self) -> Any:  # noqa: ANN401
        return self._pitches.draw(0)

    def _observations(self) -> ByAgent:
        return {it: self._pitches.observation(self._pitches.indices[it]) for it in self.agents}


def half_field_env(attackers: int = 2, defenders: int = 1, **options: Any) -> TeamEnv:  # noqa: ANN401
    """The options are `TeamEnv`'s."""
    return TeamEnv(f"half-field-{attackers}v{defenders}", **options)


def match_env(
    *,
    agents: str | Sequence[str] | None = "left",
    opponent: str = "default",
    half_time: int = 300,
    **options: Any,  # noqa: ANN401
) -> TeamEnv:
    """Agents act in play_on, and take restarts as match players. `half_time` is in seconds."""
    if half_time < 1:
        raise UserError("a half lasts at least one second")
    settings = {"server::half_time": half_time}
    return TeamEnv(WHOLE_MATCH, agents=agents, attacker=opponent, settings=settings, **options)


def _expanded(agents: str | Sequence[str] | None, names: list[str]) -> list[str]:
    wanted = names if agents is None else [agents] if isinstance(agents, str) else agents
    return [
        name
        for entry in wanted
        for name in [it for it in names if it.rpartition("_")[0] == entry] or [entry]
    ]
