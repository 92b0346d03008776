"""What one player believed and weighed in each cycle, found by replaying him alone."""

from typing import Any, cast

import numpy as np

from touchline.agents.actor.player import Player
from touchline.agents.mind import NO_SCORE, Task
from touchline.agents.skills.looking import NARROW_ANGLE
from touchline.agents.world.model import FORGOTTEN_AGE
from touchline.analysis.frames import MAX_FRAMES, Floats
from touchline.runtime.actors.replay import Rerun, first_difference
from touchline.runtime.game.pitch import LEFT, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.recording.entries import read_journals
from touchline.runtime.recording.frames import Recording
from touchline.viewer.arrays import pack
from touchline.wiring import compiled
from touchline.wiring.cast import build_actors, cast_of

WORLD_PARTS = ("game", "me", "ball", "players", "offside_x")


class Observer(Rerun):
    """Keeps a copy of the beliefs behind each decision."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player = player
        self._watch_mind()
        self._copies = {name: bytearray() for name in self._parts}
        self._last_tick = self._count = 0

    def send(self, datagram: bytes) -> None:
        super().send(datagram)
        if self._minds is not self._player.minds:  # he has been restarted
            self._watch_mind()
        if self._tick[0] != self._last_tick and self._count < MAX_FRAMES:
            self._last_tick, self._count = self._tick[0], self._count + 1
            for name, part in self._parts.items():
                self._copies[name] += part.tobytes()

    def history(self, name: str) -> Any:  # noqa: ANN401
        """One of the mind's records, or arrays of them, for every decision."""
        part = self._parts[name]
        return np.frombuffer(self._copies[name], part.dtype).reshape(-1, *part.shape[1:])

    def _watch_mind(self) -> None:
        self._minds = minds = cast(Any, self._player.minds)
        self._parts = {name: minds["world"][name] for name in WORLD_PARTS}
        self._parts["choice"] = minds["choice"]
        self._tick = self._parts["game"]["tick"].data


def beliefs_of(recording: Recording, seat: int) -> bytes:
    """For the page. `seat` is the recording's, and every position is in the world frame."""
    with recording.refusing_damage():
        (player,) = build_actors(cast_of(recording.header), [seat])
    assert isinstance(player, Player)
    warm_up([*compiled.PLAYER, *compiled.RECORDING])
    observer = Observer(player)
    difference = first_difference(
        read_journals(recording, [seat]), {seat: observer}, complete=False
    )
    game, me, ball, players, offside_x = map(observer.history, WORLD_PARTS)
    choice, frame = observer.history("choice"), game["frame"]
    # His own team comes first in his slots, and the left team on the pitch.
    players = np.roll(players, 0 if player.welcome.side == LEFT else TEAM_SIZE, axis=1)
    places = np.where(players["age"] <= FORGOTTEN_AGE, players["pos"] * frame[:, None], np.nan)
    minds = [
        game["time"],
        choice["task"],
        *_xy(choice["target"] * frame),
        *_xy(ball["pos"] * frame),
        ball["age"],
        me["view_width"] * NARROW_ANGLE,
        me["body"] + me["neck"] + 180.0 * (frame < 0),
        me["stamina"],
        offside_x * frame,
    ]
    return pack(
        {
            "tasks": [task.name.lower().replace("_", " ") for task in Task],
            "differsAt": difference and difference.cycle,
        },
        minds=np.column_stack(minds),
        players=np.stack([*_xy(places), players["age"]], axis=2).reshape(-1, 3 * PLAYERS),
        options=_options(game, choice),
    )


def _options(game: Any, choice: Any) -> Floats:  # noqa: ANN401
    weighed = (choice["options_tick"] == game["tick"])[:, None]
    decisions, groups = np.nonzero(weighed & (choice["options"]["score"] > NO_SCORE))
    options = choice["options"][decisions, groups]
    return np.column_stack(
        [
            decisions,
            options["task"],
            options["receiver"] + 1,
            *_xy(options["target"] * game["frame"][decisions]),
            options["success"],
            options["score"],
            choice["chosen"][decisions] == groups,
        ]
    )


def _xy(points: Any) -> tuple[Floats, Floats]:  # noqa: ANN401
    return points.real, points.imag
