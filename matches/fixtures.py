"""A match to be played, and what came of it. Both are plain data that can go to any worker."""

import functools

import attrs

from touchline.agents.policy.sheet import Script
from touchline.runtime.errors import UserError
from touchline.runtime.jit.sources import source_digest
from touchline.runtime.jit.warmup import warm_up

FAST_MODULE = "touchline.matches.fast"


def this_build() -> str:
    """Names the arena, the brain and their toolchain: within one build, a seed fixes a match."""
    return source_digest("touchline.matches.scripted")


@functools.cache
def load_fast_loop() -> None:
    warm_up([FAST_MODULE])


@attrs.frozen
class OwnTeam:
    playbook: bytes = attrs.field(repr=False)  # for a fast match
    policy_file: bytes = attrs.field(repr=False)  # for `touchline team`
    scripts: tuple[Script, ...] = ()


@attrs.frozen
class GuestTeam:
    command: str  # for the shell, with placeholders such as {port}


@attrs.frozen
class LearningTeam:
    """Ours on a server, learning in a store."""

    flags: tuple[str, ...]  # for `touchline team`


Team = OwnTeam | GuestTeam | LearningTeam


@attrs.frozen
class Fixture:
    left: Team
    right: Team
    seed: int
    half_time: int | None = None  # seconds; None leaves it to the server
    server: str | None = None  # a command; None is the built-in arena
    build: str = attrs.field(factory=this_build)

    @property
    def options(self) -> dict[str, int]:
        """The server's, beyond those of every match."""
        return {"server::half_time": self.half_time} if self.half_time else {}

    @property
    def is_fast(self) -> bool:
        return not self.server and type(self.left) is type(self.right) is OwnTeam


@attrs.frozen
class Outcome:
    """An invalid match has a reason and no goals."""

    goals: tuple[int, int] | None  # left, right
    cycles: int
    digest: str | None
    invalid: str | None = None
    # By "match" for a fast one, else by "server", "left" and "right".
    cpu_seconds: dict[str, float] = attrs.field(factory=dict, eq=False)
    files: dict[str, bytes] = attrs.field(factory=dict, eq=False, repr=False)  # logs, by name
    dense_margin: float | None = None  # the left team's, in a fast match


class Mishap(UserError):
    """A match was lost through no fault of the players, so it is worth another try."""
