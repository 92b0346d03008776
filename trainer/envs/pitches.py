"""What all the environments share: a training ground in Gymnasium's terms."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import numpy as np
from gymnasium import spaces

from touchline.agents.policy.policy import playbook_of
from touchline.agents.skills.moves import Do
from touchline.runtime.errors import UserError
from touchline.runtime.game.percept import ViewWidth
from touchline.runtime.jit.records import new_array
from touchline.trainer.drills.catalogue import ONE_ON_ONE, drill_named
from touchline.trainer.drills.drill import SKILLS, Drill, Outcome
from touchline.trainer.envs.drawing import Painter
from touchline.trainer.ground.ground import Ground, Troupe
from touchline.trainer.players.casting import guides_of
from touchline.trainer.players.part import Guide, Order
from touchline.trainer.practice.plan import Who
from touchline.trainer.running import is_noisy
from touchline.trainer.sides import attacker_named, scripted_team

METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}
ACTION_KINDS = ("drill", "skills", "raw")
OUTCOME_NAMES = [outcome.name.lower() for outcome in Outcome]
PLAYING, TIMEOUT = Outcome.PLAYING.value, Outcome.TIMEOUT.value
ENVIRONMENT_STREAM = 3  # apart from those of scoring and training
OBSERVATION_BOUND = 1e4
MAX_PITCHES = 4096
# The parts of a raw action: those that count up from 0, and those that lie within a bound.
RAW_COUNTS = {"command": Do.CATCH + 1, "view": len(ViewWidth)}
RAW_BOUNDS = {"power": 100.0, "angle": 180.0, "neck": 180.0}


def player_names(drill: Drill) -> list[str]:
    if drill.refereed:
        unums = ("left", drill.defender_unums), ("right", drill.attacker_unums)
        return [f"{side}_{unum}" for side, team in unums for unum in team]
    counts = ("keeper", drill.keeper), ("defender", drill.defenders), ("attacker", drill.attackers)
    return [f"{role}_{index}" for role, count in counts for index in range(count)]


class Pitches:
    """`agents` are the players whose moves are given. The rest play by themselves."""

    def __init__(
        self,
        drill: Drill,
        count: int,
        agents: Sequence[str],
        attacker: str,
        vision: str,
        actions: str,
        render_mode: str | None,
        settings: Mapping[str, float] = {},
    ) -> None:
        names, side = player_names(drill), attacker_named(attacker)
        if unknown := [agent for agent in agents if agent not in names]:
            raise UserError(f"{drill.name} has no player {unknown[0]!r}; it has {', '.join(names)}")
        if actions not in ACTION_KINDS or render_mode not in (None, "rgb_array"):
            raise UserError(f"actions can be {', '.join(ACTION_KINDS)}, and render_mode rgb_array")
        if not (agents and 1 <= count <= MAX_PITCHES) or side.who is Who.GUEST:
            raise UserError(f"it takes an agent, 1 to {MAX_PITCHES} pitches and our own attackers")
        self.drill = drill = attrs.evolve(drill, actions=SKILLS) if actions == "skills" else drill
        self.indices = {agent: names.index(agent) for agent in agents}
        if drill.name in ONE_ON_ONE and [*self.indices.values()] != [drill.learner]:
            raise UserError(f"{drill.name} has an observation for {names[drill.learner]} only")
        self.raw, self._choices = actions == "raw", len(drill.actions)
        guides = zip(names, guides_of(drill, Who.MATCH, side.who))
        given = tuple(Guide.GIVEN if name in agents else guide for name, guide in guides)
        books = playbook_of(scripted_team()), playbook_of(side.team)
        if drill.refereed and min(self.indices.values()) > drill.learner:
            books = books[1], books[0]  # the opponent is whichever team has no agent
        troupe = Troupe(given, is_noisy(vision), self.raw)
        self.ground = ground = Ground(drill, count, [troupe], books, settings)
        if self.raw:  # each player then has an order of his own
            ground.orders = new_array(Order, ground.actions.size)
            ground.actions.flat = range(ground.actions.size)
        self._painter = Painter(drill) if render_mode else None

    def observation_space(self) -> spaces.Space[Any]:
        if self.drill.states:
            return spaces.Discrete(self.drill.states)
        return spaces.Box(-OBSERVATION_BOUND, OBSERVATION_BOUND, (self.drill.features,), np.float32)

    def action_space(self) -> spaces.Space[Any]:
        if not self.raw:
            return spaces.Discrete(self._choices)
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-bound, bound, (), np.float32) for name, bound in RAW_BOUNDS.items()
        }
        return spaces.Dict(parts | {name: spaces.Discrete(n) for name, n in RAW_COUNTS.items()})

    def seed(self, pitch: int, seed: int) -> None:
        self.ground.seed(pitch, 0, ENVIRONMENT_STREAM, seed)

    def give(self, index: int, action: Any, shape: tuple[int, ...] = ()) -> None:  # noqa: ANN401
        """Hand in the action of player `index`: of the one pitch, or with `shape` of them all."""
        if not self.raw:
            if not (type(action) is int and not shape and 0 <= action < self._choices):
                action = _counted("an action", action, self._choices, shape)
            self.ground.actions[:, index] = action
            return
        if not isinstance(action, Mapping) or action.keys() != {*RAW_COUNTS, *RAW_BOUNDS}:
            raise ValueError(f"a raw action is a dict of {', '.join([*RAW_COUNTS, *RAW_BOUNDS])}")
        orders = self.ground.orders[index :: self.drill.players]
        for name, bound in RAW_BOUNDS.items():
            values = np.asarray(action[name], float)
            if values.shape != shape or not (abs(values) <= bound).all():
                raise ValueError(f"{name} must be of shape {shape} and within ±{bound:g}")
            orders[name] = values
        command, view = (_counted(it, action[it], RAW_COUNTS[it], shape) for it in RAW_COUNTS)
        orders["do"], orders["view_width"] = command, view + ViewWidth.NARROW

    def observation(self, index: int) -> Any:  # noqa: ANN401
        """On the first pitch."""
        seen = self.ground.observations[0, index]
        return np.int64(seen[0]) if self.drill.states else seen.copy()

    def sign(self, index: int) -> float:
        """Of the player's reward: the attackers gain what the defenders lose."""
        return 1.0 if index <= self.drill.learner else -1.0

    def percept(self, index: int) -> Any:  # noqa: ANN401
        """A copy of the latest `sense_body` and `see` on the first pitch, as a `Percept` record."""
        if not self.ground.parts[index].senses:
            raise UserError('percepts need vision="noisy"')
        percept = self.ground.minds["percept"][index : index + 1].copy()[0]
        percept.has_body, percept.has_sight = True, self.ground.minds[index].world.me.sight_age == 0
        return percept

    def draw(self, pitch: int) -> Any:  # noqa: ANN401
        return self._painter.paint(self.ground.episodes[pitch].truth) if self._painter else None


def pitches_for_one(
    drill: str | Drill,
    count: int,
    agent: str | None,
    attacker: str,
    vision: str,
    actions: str,
    render_mode: str | None,
) -> tuple[Pitches, int]:
    """Also returns the agent's index. By default he is the drill's last defender."""
    drill = drill_named(drill)
    agent = agent or player_names(drill)[drill.learner]
    pitches = Pitches(drill, count, [agent], attacker, vision, actions, render_mode)
    return pitches, pitches.indices[agent]


def _counted(name: str, value: Any, count: int, shape: tuple[int, ...]) -> Any:  # noqa: ANN401
    values = np.asarray(value)
    whole = values.shape == shape and values.dtype.kind in "iu"
    if not (whole and (values.astype(np.uint64) < count).all()):
        wanted = f"a whole number from 0 to {count - 1}" + f" for each of {shape}" * bool(shape)
        raise ValueError(f"{name} must be {wanted}, not {value!r:.60}")
    return values
