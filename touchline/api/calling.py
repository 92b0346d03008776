"""What the API's functions have in common: checking arguments, and running trio from anywhere."""

import contextlib
import operator
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

import trio

from touchline.cli.options import MAX_SEED, seed_or_drawn
from touchline.runtime.errors import UserError, plain_refusals

STOP_POLL = 0.1  # seconds


def within(name: str, value: int, low: int, high: int) -> int:
    with contextlib.suppress(TypeError):
        if low <= operator.index(value) <= high:
            return operator.index(value)
    raise UserError(f"{name} must be a whole number from {low} to {high}, not {value!r}")


def checked_seed(seed: int | None) -> int:
    return within("seed", seed_or_drawn(seed), 0, MAX_SEED)


def run_to_the_end(play: Callable[[], Awaitable[object]]) -> None:
    """In a thread, since a notebook's own has an event loop already. An interrupt cancels it."""
    stop = threading.Event()

    async def play_until_stopped() -> None:
        async def play_and_stop() -> None:
            await play()
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(play_and_stop)
            while not stop.is_set():  # noqa: ASYNC110
                await trio.sleep(STOP_POLL)
            nursery.cancel_scope.cancel()

    with plain_refusals(), ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(trio.run, play_until_stopped).result()
        finally:
            stop.set()
