"""A series' count, rate and time left, on stderr."""

import contextlib
import datetime
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FrameType

from touchline.cli.options import announce
from touchline.matches.series.plan import Result

LINE_PERIOD = 10.0  # seconds between lines, where stderr is no terminal


class Pace:
    def __init__(self, done: int, total: int) -> None:
        self.done, self._resumed, self._total = done, done, total
        self._start = time.monotonic()

    def __str__(self) -> str:
        # An extended training has also played the final and the verdict of its earlier end.
        total = max(self._total, self.done)
        count = f"{self.done} of {total} matches"
        if self.done == self._resumed:
            return count
        each = (time.monotonic() - self._start) / (self.done - self._resumed)
        left = datetime.timedelta(seconds=round(each * (total - self.done)))
        return f"{count}, {60 / each:.1f} a minute, {left} left"


@contextlib.contextmanager
def stopping_on_sigterm() -> Iterator[None]:
    """Let SIGTERM act as Ctrl-C does."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        handler = signal.getsignal(signal.SIGINT)  # trio has its own, which keeps its state sound
        (handler if callable(handler) else signal.default_int_handler)(number, frame)

    if threading.current_thread() is not threading.main_thread():  # it gets no signals
        yield
        return
    usual = signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


@contextlib.contextmanager
def showing_progress(title: str, done: int, total: int) -> Iterator[Callable[[Result], None]]:
    """Call what it yields with each result. Meanwhile SIGTERM acts as Ctrl-C does."""
    pace = Pace(done, total)
    with contextlib.ExitStack() as cleanup:
        cleanup.enter_context(stopping_on_sigterm())
        draw = cleanup.enter_context((_bar if sys.stderr.isatty() else _lines)(pace, total))

        def show(result: Result) -> None:
            # Held back until now, so that a command which does not start gets a single line.
            if pace.done == done:
                announce(title)
            if result.invalid:
                announce(f"Seed {result.seed} is invalid: {result.invalid}")
            pace.done += 1
            draw()

        yield show


@contextlib.contextmanager
def _lines(pace: Pace, total: int) -> Iterator[Callable[[], None]]:
    due = 0.0

    def draw() -> None:
        nonlocal due
        if time.monotonic() >= due or pace.done == total:
            due = time.monotonic() + LINE_PERIOD
            announce(str(pace))

    yield draw


@contextlib.contextmanager
def _bar(pace: Pace, total: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(), TextColumn("{task.description}")
    with Progress(
        *columns, console=Console(stderr=True), refresh_per_second=2, transient=True
    ) as progress:
        bar = progress.add_task(str(pace), total=total, completed=pace.done)
        yield lambda: progress.update(bar, description=str(pace), completed=pace.done)
