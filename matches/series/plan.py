"""Which matches a series is made of, and their results as its first team sees them."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from touchline.matches.fixtures import Fixture, Outcome, Team


def differs_by(words: str) -> dict[str, str]:
    """The metadata of a plan's field: how to tell a user that a folder's run has another value."""
    return {"difference": words}


@attrs.frozen
class Entrant:
    """`name` is as the user gave it; `identity` is a policy's digest or a guest's command."""

    name: str = attrs.field(eq=False)
    identity: str


@attrs.frozen
class Result:
    """An invalid match has a reason and no goals."""

    contender: int
    seed: int
    side: str  # the contender's
    goals: tuple[int, int] | None  # for, against
    cycles: int
    digest: str | None
    invalid: str | None
    # By "match" for a fast one, else by "server", "team" and "opponent".
    cpu_seconds: dict[str, float] = attrs.field(eq=False)
    game_log: str | None = None  # within the series' folder
    dense_margin: float | None = None  # of a fast match

    @property
    def goal_difference(self) -> int:
        ours, theirs = self.goals or (0, 0)
        return ours - theirs

    @property
    def margin(self) -> float:
        """The best measure at hand of the contender's superiority, in goals."""
        return self.goal_difference if self.dense_margin is None else self.dense_margin


@attrs.frozen
class Plan:
    """Each contender meets the opponent on the same seeds. Two equal plans are the same series."""

    KIND: ClassVar[str] = "series"

    contenders: tuple[Entrant, ...] = attrs.field(metadata=differs_by("other teams"))
    opponent: Entrant = attrs.field(metadata=differs_by("other teams"))
    seed: int = attrs.field(metadata=differs_by("another seed"))  # the first
    half_time: int | None = attrs.field(metadata=differs_by("another --half-time"))
    server: str | None = attrs.field(metadata=differs_by("another --server"))
    build: str = attrs.field(metadata=differs_by("another build of Touchline"))

    def side(self, seed: int) -> str:
        return "right" if (seed - self.seed) % 2 else "left"

    def fixture(self, teams: Sequence[Team], contender: int, seed: int) -> Fixture:
        """`teams` are the contenders', then the opponent's."""
        left, right = seated(teams[contender], teams[-1], self.side(seed))
        return Fixture(left, right, seed, self.half_time, self.server, self.build)

    def result(self, contender: int, seed: int, outcome: Outcome) -> Result:
        return result_of(contender, seed, self.side(seed), outcome)


def seated[T](team: T, opponent: T, side: str) -> tuple[T, T]:
    """The left team and the right, with `team` on `side`."""
    return (team, opponent) if side == "left" else (opponent, team)


def result_of(contender: int, seed: int, side: str, outcome: Outcome) -> Result:
    goals, margin = outcome.goals, outcome.dense_margin
    if goals and side == "right":
        goals, margin = (goals[1], goals[0]), margin and -margin
    roles = {"left": "opponent", "right": "opponent", side: "team"}
    cpu = {roles.get(part, part): seconds for part, seconds in outcome.cpu_seconds.items()}
    facts = outcome.cycles, outcome.digest, outcome.invalid
    return Result(contender, seed, side, goals, *facts, cpu, dense_margin=margin)
