"""A match as a table with one row for each frame. Logs, monitors and recordings all fill one."""

import attrs
import numpy as np
from numpy.typing import NDArray

from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import PLAYERS

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# The columns. `viewer/page/match.js` has them too.
TIME, MODE, GOALS, PENALTIES, BALL, FIRST_PLAYER = 0, 1, 2, 4, 6, 10
X, Y, VX, VY, BODY, NECK, VIEW_WIDTH, STAMINA, FLAGS = range(PLAYER_COLUMNS := 9)
COLUMNS = FIRST_PLAYER + PLAYERS * PLAYER_COLUMNS

# The bits of a player's flags, as rcssserver numbers them.
PRESENT, KICK, KICK_MISSED, GOALIE, CATCH, CATCH_MISSED = 0x1, 0x2, 0x4, 0x8, 0x10, 0x20
TACKLE, TACKLE_MISSED, FOULED, YELLOW_CARD, RED_CARD = 0x1000, 0x2000, 0x20000, 0x40000, 0x80000

MAX_FRAMES = 100_000  # a match with extra time and a shoot-out has about 12,000
MAX_MODES = 256
FIRST_CAPACITY = 8192
# A server sends frames without end in these modes. Only the latest is kept.
IDLE_MODES = ("before_kick_off", "time_over")


@attrs.frozen(eq=False)
class GameLog:
    """Each array has one entry for each frame; while the clock is stopped, frames share a time.

    Players 0 to 10 are the left team's numbers 1 to 11, and 11 to 21 the right team's. Metres and
    degrees are in the world frame: +x to the right goal, +y to the bottom line.
    """

    teams: tuple[str, str]
    cut: bool  # it ends before the final whistle
    parameters: dict[str, float] = attrs.field(repr=False)  # the server's numeric ones
    time: Ints = attrs.field(repr=False)
    mode: NDArray[np.str_] = attrs.field(repr=False)  # such as "play_on" or "kick_in_l"
    goals: Ints = attrs.field(repr=False)  # frames by 2: left, right
    penalties: Ints = attrs.field(repr=False)  # scored in a shoot-out
    ball_pos: Floats = attrs.field(repr=False)  # frames by 2: x, y
    ball_vel: Floats = attrs.field(repr=False)
    pos: Floats = attrs.field(repr=False)  # frames by 22 by 2
    vel: Floats = attrs.field(repr=False)
    body: Floats = attrs.field(repr=False)  # frames by 22
    neck: Floats = attrs.field(repr=False)  # from the body
    view_width: Floats = attrs.field(repr=False)
    stamina: Floats = attrs.field(repr=False)
    flags: Ints = attrs.field(repr=False)  # the server's bits: 1 present, 2 kicked and so on

    @property
    def present(self) -> Bools:
        return self.flags & PRESENT > 0


class Frames:
    """A table that grows. The attributes say how the match stands for the next frame."""

    def __init__(self) -> None:
        self.teams = ["", ""]
        self.mode = IDLE_MODES[0]
        self.score = [0, 0, 0, 0]  # goals, then penalties
        self.parameters: dict[str, float] = {}
        self.modes: dict[str, int] = {}  # each word so far, with its number in the table
        self.count = 0
        self._table = np.empty((FIRST_CAPACITY, COLUMNS))
        self._last_mode = ""

    @property
    def rows(self) -> Floats:
        return self._table[: self.count]

    @property
    def over(self) -> bool:
        return self.mode == "time_over"

    def add(self, time: int, row: list[float]) -> None:
        """`row` has the ball and the players filled in."""
        if self.mode == self._last_mode and self.mode in IDLE_MODES:
            self.count -= 1
        if self.count == MAX_FRAMES or len(self.modes) > MAX_MODES:
            raise UserError(
                f"the match passes the limit of {MAX_FRAMES:,} frames or {MAX_MODES} modes"
            )
        if self.count == len(self._table):
            self._table = np.concatenate([self._table, np.empty_like(self._table)])
        row[:BALL] = time, self.modes.setdefault(self.mode, len(self.modes)), *self.score
        self._table[self.count] = row
        self.count += 1
        self._last_mode = self.mode

    def game_log(self) -> GameLog:
        rows = self.rows
        players = rows[:, FIRST_PLAYER:].reshape(-1, PLAYERS, PLAYER_COLUMNS)
        return GameLog(
            teams=(self.teams[0], self.teams[1]),
            cut=not self.over,
            parameters=self.parameters,
            time=rows[:, TIME].astype(np.int64),
            mode=np.array(list(self.modes), np.str_)[rows[:, MODE].astype(np.int64)],
            goals=rows[:, GOALS:PENALTIES].astype(np.int64),
            penalties=rows[:, PENALTIES:BALL].astype(np.int64),
            ball_pos=rows[:, BALL : BALL + 2],
            ball_vel=rows[:, BALL + 2 : FIRST_PLAYER],
            pos=players[..., X : Y + 1],
            vel=players[..., VX : VY + 1],
            body=players[..., BODY],
            neck=players[..., NECK],
            view_width=players[..., VIEW_WIDTH],
            stamina=players[..., STAMINA],
            flags=players[..., FLAGS].astype(np.int64),
        )
