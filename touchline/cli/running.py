"""What the commands that play have in common: the output folder, the store, signals, the report."""

import contextlib
import gc
import logging
import signal
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path

import attrs
import trio

from touchline.agents.policy.policy import Policy
from touchline.agents.policy.sheet import genome_of, with_genome
from touchline.agents.policy.team_files import DEFAULT_TEAM
from touchline.cli.progress import show_progress
from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import load_policy
from touchline.learning.store.store import holding_store, read_store, write_store
from touchline.runtime.errors import UserError
from touchline.runtime.files import new_run_folder
from touchline.wiring.session import Session

RECORDING_FILE = "match.recording"
CRASH_LOG = "crashes.log"
OWN_STORE = "store"
SIGNAL_EXIT_BASE = 128


def starting_knowledge(team: str | None, store: Path | None) -> Knowledge:
    """A store's, if it has any. A `team` given as well supplies formations, roles and tactics."""
    stored = read_store(store) if store else None
    if stored is None:
        return Knowledge(load_policy(team or DEFAULT_TEAM))
    if team is None:
        return stored
    sheet = with_genome(load_policy(team).team, genome_of(stored.policy.team))
    return attrs.evolve(stored, policy=Policy(sheet, stored.policy.lane_q))


def reserved(store: Path | None, learns: bool) -> contextlib.AbstractContextManager[None]:
    if store and not learns and read_store(store) is None:
        raise UserError(f"{store} holds no store, and --no-learn would not start one")
    return holding_store(store) if store and learns else contextlib.nullcontext()


@contextlib.contextmanager
def run_folder(kind: str, out: Path | None) -> Iterator[Path]:
    """A new folder, with a log of any crashes. It is removed again if nothing gets written."""
    existed = out is not None and out.exists()
    folder = new_run_folder(kind, out)
    logger = logging.getLogger("touchline")
    handlers = logging.StreamHandler(), logging.FileHandler(folder / CRASH_LOG, delay=True)
    logger.handlers += handlers
    try:
        yield folder
    finally:
        for handler in handlers:
            logger.removeHandler(handler)
            handler.close()
        if not existed and not any(folder.iterdir()):
            folder.rmdir()


def keep_knowledge(session: Session, store: Path | None, folder: Path) -> Path | None:
    """Returns the store that was written, if anything was learned."""
    if (knowledge := session.knowledge) is None:
        return None
    store = store or folder / OWN_STORE
    store.mkdir(exist_ok=True)
    write_store(store, knowledge)
    return store


def run_until_signal(session: Session, play: Callable[[], Awaitable[object]]) -> int:
    """Run `play` and show its progress. Returns the exit code of a signal that ended it, or 0."""
    code = 0
    refusal: BaseException | None = None

    async def watch_signals(scope: trio.CancelScope) -> None:
        nonlocal code
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            code = SIGNAL_EXIT_BASE + await anext(signals)
            scope.cancel()

    async def main() -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch_signals, nursery.cancel_scope)
            nursery.start_soon(show_progress, session)
            await play()
            nursery.cancel_scope.cancel()

    # The compiler's many objects would make each full collection pause the players.
    gc.freeze()
    try:
        trio.run(main)
    except* UserError as errors:
        refusal = errors
    finally:
        gc.unfreeze()
    while isinstance(refusal, BaseExceptionGroup):
        refusal = refusal.exceptions[0]
    if refusal:
        raise refusal
    return code
