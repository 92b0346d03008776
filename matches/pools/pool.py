"""What a pool of workers offers, and the loop that keeps one busy."""

import itertools
import logging
from collections.abc import Hashable, Iterable, Iterator
from typing import Protocol

from touchline.matches.fixtures import Fixture, Mishap, Outcome
from touchline.runtime.errors import UserError

MAX_ATTEMPTS = 3

logger = logging.getLogger(__name__)


class Pool(Protocol):
    """It may serve any number of `play_all` calls, each run to its end, until it is closed."""

    @property
    def size(self) -> int:
        """How many fixtures it should hold at once."""

    def start(self, fixture: Fixture) -> Hashable:
        """Returns a ticket, which no other fixture in play has."""

    def wait(self) -> tuple[Hashable, Outcome | UserError]:
        """The next fixture to end. A `Mishap` stands for a worker that died."""

    def close(self) -> None:
        """Stop whatever is still being played."""


def open_pool(jobs: int | None = None, cluster: str | None = None) -> Pool:
    """`jobs` defaults to all the cores, of this machine or of the Ray cluster at that address."""
    if cluster is not None:
        from touchline.matches.pools.cluster import ClusterPool

        return ClusterPool(cluster, jobs)
    from touchline.matches.pools.local import LocalPool

    return LocalPool(jobs)


def play_all[Key](
    pool: Pool, fixtures: Iterable[tuple[Key, Fixture]]
) -> Iterator[tuple[Key, Outcome]]:
    """Yield each outcome with its fixture's key, in the order in which the matches end.

    A fixture is drawn only when a worker is free, so a generator may choose by the results so far.
    """
    waiting = iter(fixtures)
    in_play: dict[Hashable, tuple[Key, Fixture, int]] = {}
    while True:
        for key, fixture in itertools.islice(waiting, max(pool.size - len(in_play), 0)):
            in_play[pool.start(fixture)] = key, fixture, 1
        if not in_play:
            return
        ticket, outcome = pool.wait()
        key, fixture, attempt = in_play.pop(ticket)
        if isinstance(outcome, Outcome):
            yield key, outcome
        elif isinstance(outcome, Mishap) and attempt < MAX_ATTEMPTS:
            logger.info("Playing seed %d again: %s", fixture.seed, outcome)
            in_play[pool.start(fixture)] = key, fixture, attempt + 1
        else:
            raise outcome
