"""A match to be played, and what came of it. Both are plain data that can go to any worker."""

import attrs

from touchline.agents.policy.sheet import Script
from touchline.runtime.errors import UserError
from touchline.runtime.jit.sources import source_digest

FAST_MODULE = "touchline.matches.fast"


def this_build() -> str:
    """Names the arena, the brain and their toolchain: within one build, a seed fixes a match."""
    return source_digest("touchline.matches.scripted")


@attrs.frozen
class OwnTeam:
    playbook: bytes = attrs.field(repr=False)  # for a fast match
    policy_file: bytes = attrs.field(repr=False)  # for `touchline team`
    scripts: tuple[Script, ...] = ()


@attrs.frozen
class GuestTeam:
    command: str  # for the shell, with placeholders such as {port}


Team = OwnTeam | GuestTeam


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
        return not self.server and GuestTeam not in (type(self.left), type(self.right))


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


class Mishap(UserError):
    """A match was lost through no fault of the players, so it is worth another try."""
