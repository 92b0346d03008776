"""What the commands that play have in common: the output folder and signals."""

import contextlib
import gc
import logging
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextvars import ContextVar
from pathlib import Path

import trio

from touchline.cli.exits import SIGNAL_EXIT_BASE
from touchline.cli.progress import show_progress
from touchline.runtime.errors import plain_refusals
from touchline.runtime.files import new_run_folder
from touchline.wiring.session import Session

RECORDING_FILE = "match.recording"
CRASH_LOG = "crashes.log"

_own_folder: ContextVar[Path] = ContextVar("own_folder")  # one trio loop may play many teams


@contextlib.contextmanager
def run_folder(kind: str, out: Path | None) -> Iterator[Path]:
    """A new folder, with a log of any crashes. It is removed again if nothing gets written."""
    existed = out is not None and out.exists()
    folder = new_run_folder(kind, out)
    logger = logging.getLogger("touchline")
    handlers = logging.StreamHandler(), logging.FileHandler(folder / CRASH_LOG, delay=True)
    for handler in handlers:
        handler.addFilter(lambda _: _own_folder.get(folder) == folder)
        logger.addHandler(handler)
    outer = _own_folder.set(folder)
    try:
        yield folder
    finally:
        _own_folder.reset(outer)
        for handler in handlers:
            logger.removeHandler(handler)
            handler.close()
        if not existed and not any(folder.iterdir()):
            folder.rmdir()


def run_until_signal(
    session: Session,
    play: Callable[[], Awaitable[object]],
    show: Callable[[Session], Awaitable[None]] = show_progress,
) -> int:
    """Run `play` and show its progress. Returns the exit code of a signal that ended it, or 0."""
    code = 0

    async def watch_signals(scope: trio.CancelScope) -> None:
        nonlocal code
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            code = SIGNAL_EXIT_BASE + await anext(signals)
            scope.cancel()

    async def main() -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch_signals, nursery.cancel_scope)
            nursery.start_soon(show, session)
            await play()
            nursery.cancel_scope.cancel()

    # The compiler's many objects would make each full collection pause the players.
    gc.freeze()
    try:
        with plain_refusals():
            trio.run(main)
    finally:
        gc.unfreeze()
    return code
