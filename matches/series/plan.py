"""Which matches a series is made of, and their results as its first team sees them."""

from collections.abc import Sequence

import attrs

from touchline.matches.fixtures import Fixture, Outcome, Team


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


@attrs.frozen
class Plan:
    """Each contender meets the opponent on the same seeds. Two equal plans are the same series."""

    contenders: tuple[Entrant, ...]
    opponent: Entrant
    seed: int  # the first
    half_time: int | None
    server: str | None
    build: str

    def side(self, seed: int) -> str:
        return "right" if (seed - self.seed) % 2 else "left"

    def fixture(self, teams: Sequence[Team], contender: int, seed: int) -> Fixture:
        """`teams` are the contenders', then the opponent's."""
        pair = teams[contender], teams[-1]
        left, right = pair if self.side(seed) == "left" else pair[::-1]
        return Fixture(left, right, seed, self.half_time, self.server, self.build)

    def result(self, contender: int, seed: int, outcome: Outcome) -> Result:
        side, goals = self.side(seed), outcome.goals
        if goals and side == "right":
            goals = goals[1], goals[0]
        roles = {"left": "opponent", "right": "opponent", side: "team"}
        cpu = {roles.get(part, part): seconds for part, seconds in outcome.cpu_seconds.items()}
        facts = outcome.cycles, outcome.digest, outcome.invalid
        return Result(contender, seed, side, goals, *facts, cpu)
