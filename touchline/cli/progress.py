"""The progress bar and the live score, on stderr."""

import sys

import trio

from touchline.cli.options import announce
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.wiring.session import Session

REFRESH_PERIOD = 0.25  # seconds


def score_line(session: Session) -> str:
    names = {client.welcome.side: client.welcome.team for client in reversed(session.clients)}
    left, right = (names.get(side) or "opponents" for side in (LEFT, RIGHT))
    return "{} {}:{} {}".format(left, *session.goals, right)


async def show_progress(session: Session) -> None:
    """A bar on a terminal; elsewhere, a line whenever the score has changed."""
    while not session.actors:  # noqa: ASYNC110
        await trio.sleep(REFRESH_PERIOD)
    if sys.stderr.isatty():
        await _show_bar(session)
    shown = ""
    while True:
        if (score := score_line(session)) != shown:
            announce(f"Cycle {session.cycle}: {score}")
            shown = score
        await trio.sleep(REFRESH_PERIOD)


async def _show_bar(session: Session) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as progress:
        bar = progress.add_task(score_line(session), total=session.normal_cycles or None)
        while True:
            cycle, score = session.cycle, score_line(session)
            total = max(session.normal_cycles, cycle) or None
            progress.update(bar, description=score, completed=cycle, total=total, refresh=True)
            await trio.sleep(REFRESH_PERIOD)
