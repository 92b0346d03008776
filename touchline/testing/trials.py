"""One trial of each skill on a `Stage`. A trial's seed draws its start and its noise."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from touchline.agents.attack.holder import clear_ball
from touchline.agents.mind import Task
from touchline.agents.policy.playbook import Playbook
from touchline.arena.state import TACKLE_MISSED, TACKLED
from touchline.runtime.game.geometry import direction, polar
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import HALF_LENGTH, LEFT, TEAM_SIZE
from touchline.runtime.jit.records import Array
from touchline.testing.stage import Stage

Book = Array[Playbook]
Trial = Callable[[Book, int], float]

KEEPER, BACK, HALF, WINGER, STRIKER = 0, 1, 6, 8, 10
THEIR_KEEPER, THEIR_BACK, THEIR_STRIKER = (TEAM_SIZE + seat for seat in (KEEPER, BACK, STRIKER))
GOAL = complex(HALF_LENGTH, 0.0)
AT_FEET = 0.6  # m
PLAYER_TYPES = 18


def _stopped(stage: Stage) -> bool:
    return stage.arena.mode != Call.PLAY_ON


def _scored(stage: Stage) -> bool:
    return bool(stage.arena.mode == Call.GOAL and stage.arena.mode_side == LEFT)


def interception(book: Book, seed: int) -> float:
    """Cycles lost against his own estimate, for a ball kicked past him; every player type."""
    draw = np.random.default_rng(seed).uniform
    velocity = polar(draw(1.0, 2.2), draw(-35, 35))
    players = {HALF: (complex(draw(-3, 3), 0.0), draw(120, 240))}
    stage = Stage(
        [book, book], seed, -12 + 0j, players, ball_velocity=velocity, type_id=seed % PLAYER_TYPES
    )
    stage.run(3)  # by now he has seen how fast it rolls
    estimate = stage.minds[HALF].world.race.mine
    return (stage.until(stage.holders, 100) or 100) - int(estimate)


def dribble(book: Book, seed: int) -> float:
    """Metres per cycle, from rest over 30 m of open pitch."""
    body = np.random.default_rng(seed).uniform(-180, 180)
    stage = Stage([book, book], seed, -15 + polar(AT_FEET, body), {STRIKER: (-15 + 0j, body)})
    return 30.0 / (stage.until(lambda: stage.arena.ball.pos.real > 15.0, 100) or 100)


def keep_ball(book: Book, seed: int) -> float:
    """Cycles, up to 40, that a lone player keeps the ball from a defender who starts 3 m off."""
    angle = np.random.default_rng(seed).uniform(-60, 60)
    players = {STRIKER: (0j, 0.0), THEIR_BACK: (polar(3.0, angle), angle + 180)}
    stage = Stage([book, book], seed, AT_FEET + 0j, players)
    return stage.until(lambda: _beaten(stage, THEIR_BACK, STRIKER), 40) or 40


def _beaten(stage: Stage, winner: int, loser: int) -> bool:
    tackled = stage.arena.players[winner].events & (TACKLED | TACKLE_MISSED) == TACKLED
    holders = stage.holders()
    return tackled or (winner in holders and loser not in holders)


def tackle(book: Book, seed: int) -> float:
    """1 if a defender wins the ball from a dribbler who runs at him, before he is 15 m past."""
    y = np.random.default_rng(seed).uniform(-4, 4)
    players = {THEIR_STRIKER: (0j, 180.0), BACK: (complex(-10.0, y), 0.0)}
    stage = Stage([book, book], seed, -AT_FEET + 0j, players)
    ball = stage.arena.ball
    stage.until(lambda: _beaten(stage, BACK, THEIR_STRIKER) or ball.pos.real < -25.0, 100)
    return float(_beaten(stage, BACK, THEIR_STRIKER))


def _passing_only(book: Book) -> Book:
    """Genes under which no dribble or hold is worth anything, so that the pass is what is tried."""
    biased: Any = np.array(book)
    biased["evaluators"]["actions"]["progress"][..., [Task.DRIBBLE, Task.HOLD]] = 0.0
    return cast(Book, biased)


def _pass_arrives(stage: Stage, passer: int, receiver: int) -> float:
    stage.until(lambda: set(stage.holders()) - {passer} or _stopped(stage), 60)
    return float(stage.holders() == [receiver] and not _stopped(stage))


def direct_pass(book: Book, seed: int) -> float:
    """1 if a pressed player finds a teammate 10 to 22 m away."""
    draw = np.random.default_rng(seed).uniform
    mate = polar(draw(10, 22), draw(40, 80))
    players = {HALF: (-20 + 0j, 0.0), WINGER: (mate - 20, direction(-mate))}
    stage = Stage(
        [_passing_only(book), book],
        seed,
        AT_FEET - 20 + 0j,
        players | {THEIR_BACK: (-15 - 2j, 180.0)},
    )
    return _pass_arrives(stage, HALF, WINGER)


def through_pass(book: Book, seed: int) -> float:
    """1 if a forward on the last line receives the ball behind it, onside."""
    y = np.random.default_rng(seed).uniform(8, 14)
    line = {THEIR_BACK: (15 - 3j, 180.0), THEIR_BACK + 1: (complex(15, y + 9), 180.0)}
    players = {HALF: (4 + 0j, 0.0), WINGER: (complex(14, y), 0.0), THEIR_KEEPER: (49 + 0j, 180.0)}
    stage = Stage([_passing_only(book), book], seed, 4 + AT_FEET + 0j, players | line)
    return _pass_arrives(stage, HALF, WINGER) * float(stage.arena.ball.pos.real > 15.0)


def _chance(book: Book, seed: int, distance: float) -> Stage:
    draw = np.random.default_rng(seed).uniform
    bearing = draw(-35, 35)
    pos = GOAL - polar(distance, bearing)
    players = {STRIKER: (pos, bearing), THEIR_KEEPER: (GOAL - polar(3.0, bearing), 90.0)}
    return Stage([book, book], seed, pos + polar(AT_FEET, bearing + draw(-180, 180)), players)


def shot(book: Book, seed: int) -> float:
    """1 if a striker alone with the goalie, 12 m out, scores."""
    stage = _chance(book, seed, 12.0)
    stage.until(lambda: _stopped(stage), 40)
    return float(_scored(stage))


def shot_speed(book: Book, seed: int) -> float:
    """The ball's top speed in that chance, wherever round his body it starts."""
    stage = _chance(book, seed, 12.0)
    fastest = 0.0
    while not _stopped(stage) and stage.arena.time < 50:
        stage.run(1)
        fastest = max(fastest, abs(stage.arena.ball.vel))
    return fastest / stage.arena.rules.server.ball_decay


def save(book: Book, seed: int) -> float:
    """1 if the goalie keeps out a 2.5 m per cycle shot from 18 m, aimed anywhere in the goal."""
    draw = np.random.default_rng(seed).uniform
    bearing = draw(-35, 35)
    ball = polar(18.0, bearing) - GOAL
    velocity = polar(2.5, direction(complex(-HALF_LENGTH, draw(-6.5, 6.5)) - ball))
    players = {KEEPER: (polar(4.0, bearing) - GOAL, bearing + 80.0)}
    stage = Stage([book, book], seed, ball, players, ball_velocity=velocity)
    stage.until(lambda: _stopped(stage), 30)
    return float(stage.arena.mode != Call.GOAL)


def clearance(book: Book, seed: int) -> float:
    """Metres by which the ball is farther from our goal 10 cycles after a pressed back clears."""
    draw = np.random.default_rng(seed).uniform
    pos = complex(-44.0, draw(-10, 10))
    pressers = {
        THEIR_STRIKER - n: (pos + polar(2.6, a), a + 180) for n, a in enumerate((-75.0, 75.0))
    }
    stage = Stage([book, book], seed, pos + AT_FEET, {BACK: (pos, 0.0)} | pressers)
    stage.minds[BACK].orders.count = 0
    clear_ball(stage.minds[BACK])
    stage.run(10)
    return float(abs(stage.arena.ball.pos + GOAL) - abs(pos + AT_FEET + GOAL))


TRIALS: tuple[Trial, ...] = (
    interception,
    dribble,
    keep_ball,
    direct_pass,
    through_pass,
    shot,
    shot_speed,
    tackle,
    clearance,
    save,
)
