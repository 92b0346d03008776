"""Replaying a recording: all our actors again, with no server."""

import math
from collections.abc import Callable
from pathlib import Path

import attrs

from touchline.runtime.actors.actor import Actor
from touchline.runtime.actors.replay import Difference, Rerun, first_difference, rewrite
from touchline.runtime.errors import UserError
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.recording.entries import read_journals
from touchline.runtime.recording.frames import Recording
from touchline.runtime.recording.recorder import Recorder
from touchline.wiring import compiled
from touchline.wiring.cast import Cast, actor_names, build_actors, cast_of, code_digest, header_of


@attrs.frozen
class Verdict:
    difference: Difference | None
    actors: list[Actor]  # as they stood when the replay stopped
    outputs_checked: int
    cycles: int
    tracebacks: list[str]  # of the crashes that happened again


def made_by_other_code(recording: Recording) -> bool:
    return recording.header.get("code") not in [code_digest(of_a_drill=it) for it in (False, True)]


def replay(
    recording: Recording,
    actor: str | None = None,
    until: int | None = None,
    announce: Callable[[str], None] = lambda _: None,
) -> Verdict:
    """Replay every actor, or only the one named, until it has acted in cycle `until`."""
    cast, actors = _rebuild(recording, actor)
    warm_up(compiled.DRILL_CLIENTS if cast.practice else compiled.TEAM, announce)
    reruns = {seat: Rerun(it, math.inf if until is None else until) for seat, it in actors.items()}
    difference = first_difference(read_journals(recording), reruns, complete=not recording.cut)
    return Verdict(
        difference,
        [rerun.actor for rerun in reruns.values()],
        sum(rerun.outputs_checked for rerun in reruns.values()),
        max(rerun.actor.cycle for rerun in reruns.values()),
        [traceback for rerun in reruns.values() for traceback in rerun.tracebacks],
    )


def record_again(recording: Recording, path: Path) -> list[str]:
    """Write the same inputs with the present code's outputs. Returns the tracebacks of crashes."""
    cast, actors = _rebuild(recording)
    warm_up(compiled.DRILL_CLIENTS if cast.practice else compiled.TEAM)
    reruns = [Rerun(actor) for actor in actors.values()]
    with Recorder(path, header_of(cast)) as recorder:
        rewrite(read_journals(recording), reruns, recorder)
    if recorder.failure:
        raise UserError(recorder.failure)
    return [traceback for rerun in reruns for traceback in rerun.tracebacks]


def _rebuild(recording: Recording, only: str | None = None) -> tuple[Cast, dict[int, Actor]]:
    with recording.refusing_damage():
        cast = cast_of(recording.header)
        if not cast.welcomes:
            raise ValueError("it has no actors")
        names = actor_names(cast)
        seats = range(len(names)) if only is None else [_seat_of(only, names)]
        return cast, dict(zip(seats, build_actors(cast, seats)))


def _seat_of(wanted: str, names: list[str]) -> int:
    """`7` and `coach` will do for `left-7` and `left-coach` where only one side is ours."""
    seats = [
        seat for seat, name in enumerate(names) if wanted.lower() in (name, name.split("-")[-1])
    ]
    if len(seats) != 1:
        raise UserError(f"{wanted!r} is not one actor of the recording: {', '.join(names)}")
    return seats[0]
