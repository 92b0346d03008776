"""A match's figures, as one tidy table. The report draws from it, so the two always agree."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from touchline.analysis.frames import GOALIE, RED_CARD, YELLOW_CARD, Bools, Floats, GameLog
from touchline.analysis.lessons import Lesson
from touchline.analysis.touches import Kick, find_kicks, find_touches
from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE

SIDES = ("left", "right")
HEAT_CELLS = 21, 14  # along the pitch and across it
STAMINA_PERIOD = 100  # cycles
LONGEST_STRIDE = 2.0  # m: a player who goes farther in a cycle was moved
# The play modes that are counted, each for the side in its name.
CALLS = {"corners": "corner_kick", "fouls": "foul_charge", "offsides": "offside"}


class Figure(NamedTuple):
    """One observation. The fields that say where, when and whose it is are None if they do not."""

    measure: str
    value: float | None
    side: str | None = None
    team: str | None = None
    player: int | None = None
    cycle: int | None = None
    x: float | None = None
    y: float | None = None
    note: str | None = None


def analyse(log: GameLog, lessons: Sequence[Lesson] = ()) -> list[Figure]:
    if not log.present.any():
        raise UserError("there is nobody on the pitch to report on; a lone player records no truth")
    kicks, running = find_kicks(log), log.mode == "play_on"
    figures = [Figure("cycles", int(log.time[-1]), note="cut short" if log.cut else None)]
    for team, side in enumerate(SIDES):
        own = [kick for kick in kicks if kick.team == team]
        found = *_totals(log, team, own), *_players(log, team, own), *_course(log, team, own)
        seats = slice(team * TEAM_SIZE, (team + 1) * TEAM_SIZE)
        places = log.pos[:, seats][_outfield(log, team) & running[:, None]]
        for figure in (*found, *_heat("players_share", places)):
            figures.append(figure._replace(side=side, team=log.teams[team] or side))
    return [*figures, *_heat("ball_share", log.ball_pos[running]), *_learning(lessons)]


def _outfield(log: GameLog, team: int) -> Bools:
    outfield: Bools = log.present & (log.flags & GOALIE == 0)
    return np.split(outfield, 2, axis=1)[team]


def _tally(kicks: Sequence[Kick]) -> dict[str, int]:
    outcomes = [kick.outcome for kick in kicks]
    return {
        "shots": sum(kick.kind == "shot" for kick in kicks),
        "shots_on_target": outcomes.count("goal") + outcomes.count("on_target"),
        "passes": sum(kick.kind == "pass" for kick in kicks),
        "passes_completed": outcomes.count("completed"),
    }


def _totals(log: GameLog, team: int, kicks: Sequence[Kick]) -> Iterator[Figure]:
    yield Figure("goals", int(log.goals[-1, team]))
    if log.penalties[-1].any():
        yield Figure("shoot_out_goals", int(log.penalties[-1, team]))
    when, who = find_touches(log)
    running = np.flatnonzero(log.mode == "play_on")
    last_touch = np.searchsorted(when, running, side="right") - 1
    yield Figure("possession", _mean(who[last_touch[last_touch >= 0]] // TEAM_SIZE == team))
    yield Figure("territory", _mean(log.ball_pos[running, 0] * (-1 if team else 1) > 0.0))
    yield from (Figure(*count) for count in _tally(kicks).items())
    begun = log.mode[1:][log.mode[1:] != log.mode[:-1]]
    for measure, call in CALLS.items():
        yield Figure(measure, int((begun == f"{call}_{SIDES[team][0]}").sum()))
    flags = np.split(log.flags, 2, axis=1)[team]
    for measure, card in (("yellow_cards", YELLOW_CARD), ("red_cards", RED_CARD)):
        yield Figure(measure, int((flags & card).any(axis=0).sum()))


def _players(log: GameLog, team: int, kicks: Sequence[Kick]) -> Iterator[Figure]:
    everybody = log.present
    for number in range(1, TEAM_SIZE + 1):
        seat = team * TEAM_SIZE + number - 1
        if not (present := everybody[:, seat]).any():
            continue
        own = [kick for kick in kicks if kick.seat == seat]
        strides = np.hypot(*np.diff(log.pos[present, seat], axis=0).T)
        stamina = log.stamina[present, seat]
        measures = {
            "goals": sum(kick.outcome == "goal" for kick in own),
            **_tally(own),
            "metres_run": round(float(strides[strides < LONGEST_STRIDE].sum())),
            "mean_stamina": _mean(stamina, 0),
            "lowest_stamina": _mean(stamina.min(keepdims=True), 0),
        }
        yield from (Figure(f"player_{it}", value, player=number) for it, value in measures.items())


def _course(log: GameLog, team: int, kicks: Sequence[Kick]) -> Iterator[Figure]:
    """Each shot, each goal, and the outfield players' mean stamina now and then."""
    for kick in kicks:
        if kick.kind == "shot":
            number, x, y = kick.seat % TEAM_SIZE + 1, round(kick.x, 2), round(kick.y, 2)
            yield Figure("shot", 1, player=number, cycle=kick.cycle, x=x, y=y, note=kick.outcome)
    for frame in np.flatnonzero(np.diff(log.goals[:, team]) > 0) + 1:
        yield Figure("goal", 1, cycle=int(log.time[frame]))
    stamina, outfield = np.split(log.stamina, 2, axis=1)[team], _outfield(log, team)
    _, firsts = np.unique(log.time // STAMINA_PERIOD, return_index=True)
    for frame in firsts:
        if (mean := _mean(stamina[frame][outfield[frame]], 0)) is not None:
            yield Figure("stamina", mean, cycle=int(log.time[frame]))


def _heat(measure: str, places: Floats) -> Iterator[Figure]:
    """The share of play_on spent in each cell, by the cell's centre."""
    bounds = [(-HALF_LENGTH, HALF_LENGTH), (-HALF_WIDTH, HALF_WIDTH)]
    counts, *edges = np.histogram2d(places[:, 0], places[:, 1], HEAT_CELLS, bounds)
    xs, ys = (np.round(0.5 * (edge[1:] + edge[:-1]), 2).tolist() for edge in edges)
    for (column, row), count in np.ndenumerate(counts / max(counts.sum(), 1)):
        yield Figure(measure, round(float(count), 6), x=xs[column], y=ys[row])


def _learning(lessons: Sequence[Lesson]) -> Iterator[Figure]:
    for lesson in lessons:
        if lesson.generation is None:
            yield Figure("q_updates", lesson.q_updates, cycle=lesson.cycle)
        else:
            yield Figure("generation", lesson.generation, cycle=lesson.cycle, note=lesson.reason)


def _mean(values: Floats | Bools, places: int = 4) -> float | None:
    """None where the source has no such numbers."""
    return (
        round(float(values.mean()), places) if values.size and np.isfinite(values).all() else None
    )
