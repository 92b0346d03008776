"""Playing one fixture in this process. Every kind of worker calls this."""

import re
import time
from typing import Any, cast

from touchline.agents.scripting.sources import trust
from touchline.matches.fixtures import Fixture, Outcome, OwnTeam, load_fast_loop, this_build
from touchline.runtime.errors import UserCodeError, UserError

# As an actor's shell logs it, with the traceback's indented lines and its last one.
FUNCTION_CRASH = re.compile(r"(.* crashed at cycle \d+);.* your functions\n(.*(?:(?:\n .*)+\n.*)?)")


def play(fixture: Fixture) -> Outcome:
    if fixture.build != this_build():
        raise UserError(
            "a worker has another build of Touchline, Python, Numba or NumPy than the series, "
            "so its results would differ"
        )
    for team in (fixture.left, fixture.right):
        for script in team.scripts if isinstance(team, OwnTeam) else ():
            trust(script)  # as whoever made the fixture did, perhaps on another machine
    if fixture.is_fast:
        return _play_fast(fixture)
    from touchline.matches.external.match import play_external

    outcome = play_external(fixture)
    _refuse_failed_functions(fixture, outcome)
    return outcome


def _refuse_failed_functions(fixture: Fixture, outcome: Outcome) -> None:
    """On a server the built-in player stands in, so the match says nothing about the user's."""
    for side, team in (("left", fixture.left), ("right", fixture.right)):
        if isinstance(team, OwnTeam) and team.scripts:
            printed = outcome.files.get(f"{side}.txt", b"").decode(errors="replace")
            if crash := FUNCTION_CRASH.search(printed):
                when = f"{crash[1]} of the match with seed {fixture.seed}"
                raise UserCodeError(f"{when}\n{crash[2]}")


def _play_fast(fixture: Fixture) -> Outcome:
    load_fast_loop()
    from touchline.agents.policy.playbook import Playbook
    from touchline.arena.setup import MATCH_SETTINGS
    from touchline.matches.scripted import ScriptedMatch
    from touchline.runtime.jit.records import new_array

    start = time.process_time()
    books = new_array(Playbook), new_array(Playbook)
    for book, team in zip(books, (fixture.left, fixture.right)):
        cast(Any, book).view("u1").data[:] = cast(OwnTeam, team).playbook
    scripts = [cast(OwnTeam, team).scripts for team in (fixture.left, fixture.right)]
    settings = {**MATCH_SETTINGS, **fixture.options}
    result = ScriptedMatch(books, scripts, fixture.seed, settings).finish()
    cpu_seconds = {"match": round(time.process_time() - start, 3)}
    facts = result.goals, result.cycles, result.digest
    return Outcome(*facts, cpu_seconds=cpu_seconds, dense_margin=result.dense_margin)
