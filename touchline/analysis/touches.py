"""Who played the ball when, and which of those touches were shots or passes."""

import attrs
import numpy as np

from touchline.analysis import frames
from touchline.analysis.frames import Bools, GameLog, Ints
from touchline.runtime.game.pitch import HALF_LENGTH, TEAM_SIZE

# The server's defaults, for a log without its parameters.
BALL_DECAY, GOAL_WIDTH = 0.94, 14.02
SHOT_RANGE = 35.0  # m from the goal line
SHOT_SPEED = 1.2  # m per cycle, after the first
NEAR_MISS = 3.0  # m outside a post
SHORTEST_PASS = 3.0  # m
PLAYING_MODES = ("play_on", "goal_kick_l", "goal_kick_r")
SHOOT_OUT_MODES = "penalty_"


@attrs.frozen
class Kick:
    """A shot's outcome is `goal`, `on_target` or `wide`; a pass's is `completed` or `lost`."""

    cycle: int
    seat: int
    x: float
    y: float
    kind: str
    outcome: str

    @property
    def team(self) -> int:
        return self.seat // TEAM_SIZE


def _only(log: GameLog, done: int, missed: int) -> Bools:
    return np.asarray(log.flags & (done | missed) == done)


def find_touches(log: GameLog) -> tuple[Ints, Ints]:
    """The frames in which one team alone played the ball, and the player who did."""
    tackling = _only(log, frames.TACKLE, frames.TACKLE_MISSED)
    touched = _only(log, frames.KICK, frames.KICK_MISSED)
    touched |= _only(log, frames.CATCH, frames.CATCH_MISSED)
    touched[1:] |= tackling[1:] & ~tackling[:-1]  # the flag stays while he lies there
    touched[np.char.startswith(log.mode, SHOOT_OUT_MODES)] = False
    left, right = touched[:, :TEAM_SIZE].any(axis=1), touched[:, TEAM_SIZE:].any(axis=1)
    when = np.flatnonzero(left ^ right)
    return when, touched[when].argmax(axis=1)


def find_kicks(log: GameLog) -> list[Kick]:
    when, who = find_touches(log)
    stoppages = np.append(np.flatnonzero(~np.isin(log.mode, PLAYING_MODES)), len(log.time) - 1)
    kicked = _only(log, frames.KICK, frames.KICK_MISSED)
    kicks = []
    for frame, seat, then, taker in zip(when, who, [*when[1:], len(log.time)], [*who[1:], -1]):
        stop = stoppages[np.searchsorted(stoppages, frame)]
        taken = then <= stop
        if taken and taker == seat:
            continue  # he kept it
        team, before = seat // TEAM_SIZE, max(frame - 1, 0)
        start, end = log.ball_pos[before], log.ball_pos[then - 1 if taken else stop]
        if not taken and log.goals[stop, team] > log.goals[before, team]:
            verdict = "shot", "goal"
        elif aim := _aim(log, frame, team):
            verdict = "shot", aim
        elif kicked[frame, seat] and np.hypot(*(end - start)) >= SHORTEST_PASS:
            verdict = "pass", "lost"
        else:
            continue
        if taken and taker // TEAM_SIZE == team:
            verdict = "pass", "completed"
        kicks.append(
            Kick(int(log.time[before]), int(seat), start[0].item(), start[1].item(), *verdict)
        )
    return kicks


def _aim(log: GameLog, frame: int, team: int) -> str | None:
    """How the ball would cross their goal line if nobody stopped it; None unless near the goal."""
    forward = -1 if team else 1
    (x, y), (vx, vy) = log.ball_pos[frame] * forward, log.ball_vel[frame] * forward
    gap = HALF_LENGTH - x
    reaches = vx > 0.0 and vx > gap * (1.0 - log.parameters.get("ball_decay", BALL_DECAY))
    if not (reaches and gap < SHOT_RANGE and np.hypot(vx, vy) > SHOT_SPEED):
        return None
    miss = abs(y + vy * gap / vx) - 0.5 * log.parameters.get("goal_width", GOAL_WIDTH)
    return "on_target" if miss <= 0.0 else "wide" if miss < NEAR_MISS else None
