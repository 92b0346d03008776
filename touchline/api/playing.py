"""One match: embedded, or on a server within the caller's trio nursery."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
import trio

from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.policy.team_files import DEFAULT_TEAM
from touchline.analysis.lessons import LESSONS_FILE
from touchline.api.calling import checked_seed, run_to_the_end, within
from touchline.api.teams import Team, load_policy
from touchline.cli.match import GAME_LOG, MAX_HALF_SECONDS
from touchline.cli.options import DEFAULT_NAME, announce
from touchline.cli.running import CRASH_LOG, RECORDING_FILE, run_folder
from touchline.cli.team import MAX_PORT, PATIENCE, PLAYER_PORT
from touchline.coach.budget import DEFAULT_BUDGET, MAX_BUDGET
from touchline.runtime.actors.shell import Crash
from touchline.runtime.actors.supervisor import Ending
from touchline.runtime.errors import UserCodeError, plain_refusals
from touchline.runtime.protocol.client.handshake import check_team_name
from touchline.runtime.transport.udp import UdpHost, interface_towards, resolve
from touchline.wiring import compiled
from touchline.wiring.cast import Lineup
from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
from touchline.wiring.keeping import Learning, keep_knowledge, lineup_of
from touchline.wiring.session import Session
from touchline.wiring.wire import WHOLE_TEAM, Venue, play_on_server

OWN_OPPONENT = "python"  # how a store knows an opponent that has no name


@attrs.frozen
class MatchResult:
    goals: tuple[int, int]  # left, right
    cycles: int
    seed: int
    finished: bool  # False if the server went away
    digest: str | None  # of every cycle's true state; embedded only
    q_updates: int
    generation_swaps: int
    folder: Path  # for `watch`, `read_log` and `write_report`
    crashes: list[Crash]
    learned: Policy | None = attrs.field(repr=False)  # the team that learned, as it now stands


def play_match(
    left: Team | None = None,
    right: Team = DEFAULT_TEAM,
    *,
    seed: int | None = None,
    half_time: int = 300,
    learn: bool = False,
    store: str | Path | None = None,
    budget: int = DEFAULT_BUDGET,
    out: str | Path | None = None,
) -> MatchResult:
    """Play in the built-in arena, as `touchline match` does, but learn only if asked to.

    `half_time` is in seconds. An exception in a function of yours is logged as it happens, and
    raised as a `UserCodeError` at the end.
    """
    options = {"server::half_time": within("half_time", half_time, 1, MAX_HALF_SECONDS)}
    opponent = OWN_OPPONENT if isinstance(right, Policy) else str(right)
    learning = _learning(learn, store, opponent, budget)
    lineups = _lineup(TEAM_NAMES[0], left, learning), lineup_of(TEAM_NAMES[1], load_policy(right))
    with run_folder("match", None if out is None else Path(out)) as folder:
        session = _prepare(lineups, compiled.MATCH, learning, checked_seed(seed), folder)
        match = EmbeddedMatch(session, options, folder / GAME_LOG)
        with _keeping(session, learning, folder):
            run_to_the_end(match.play)
    return _result(session, folder, match.result.digest if match.result else None)


async def run_team(
    team: Team | None = None,
    *,
    host: str = "localhost",
    port: int = PLAYER_PORT,
    name: str = DEFAULT_NAME,
    wait: float = PATIENCE,
    seed: int | None = None,
    learn: bool = False,
    store: str | Path | None = None,
    budget: int = DEFAULT_BUDGET,
    out: str | Path | None = None,
    task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED,
) -> MatchResult:
    """Play on a server until the match ends, waiting up to `wait` seconds for it to come up.

    `nursery.start` returns once the eleven and the coach have joined. The trainer's place stays
    free. Cancelling says goodbye to the server, and keeps the recording and what was learned.
    """
    check_team_name(name)
    learning = _learning(learn, store, "", budget)
    address = await trio.to_thread.run_sync(resolve, host, within("port", port, 1, MAX_PORT))
    lineup = await trio.to_thread.run_sync(_lineup, name, team, learning)
    with run_folder("team", None if out is None else Path(out)) as folder:
        settings = compiled.TEAM, learning, checked_seed(seed), folder
        session = await trio.to_thread.run_sync(_prepare, [lineup], *settings)
        sockets, venue = UdpHost(interface_towards(address)), Venue(address, wait)
        with plain_refusals(), _keeping(session, learning, folder):
            await play_on_server(
                session, sockets, venue, WHOLE_TEAM[:-1], on_ready=task_status.started
            )
    return _result(session, folder, None)


def _learning(learn: bool, store: str | Path | None, opponent: str, budget: int) -> Learning:
    folder = None if store is None else Path(store)
    return Learning(learn, folder, opponent, within("budget", budget, 0, MAX_BUDGET))


def _lineup(name: str, team: Team | None, learning: Learning) -> Lineup:
    return lineup_of(name, None if team is None else load_policy(team), learning)


def _prepare(
    lineups: Sequence[Lineup], modules: Sequence[str], learning: Learning, seed: int, folder: Path
) -> Session:
    """Do all that is slow before anybody joins."""
    compiled.warm_up_for(modules, announce, trials=learning.has_trials)
    playbook_of(lineups[0].knowledge.policy)
    session = Session(lineups, seed, folder / RECORDING_FILE)
    session.lessons_file = folder / LESSONS_FILE
    return session


@contextlib.contextmanager
def _keeping(session: Session, learning: Learning, folder: Path) -> Iterator[None]:
    try:
        yield
    finally:
        keep_knowledge(session, learning.store, folder)


def _result(session: Session, folder: Path, digest: str | None) -> MatchResult:
    report, knowledge = session.report(), session.knowledge
    for crash in report.crashes:
        if crash.error.startswith(UserCodeError.__name__):
            where = f"{crash.actor} at cycle {crash.cycle}"
            raise UserCodeError(f"your function failed for {where}; see {folder / CRASH_LOG}")
    return MatchResult(
        goals=report.goals,
        cycles=report.cycles,
        seed=session.seed,
        finished=report.ending is Ending.OVER,
        digest=digest,
        q_updates=report.q_updates,
        generation_swaps=report.generation_swaps,
        folder=folder,
        crashes=report.crashes,
        learned=knowledge.policy_against(session.student.opponent)
        if knowledge and session.student
        else None,
    )
