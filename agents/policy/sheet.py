"""A team as plain data, checked as it is made."""

import math
from collections.abc import Iterable, Sequence

import attrs

from touchline.agents.policy.genes import GENES, NUDGE_GENES, SHIFT_GENES, check_genome
from touchline.agents.policy.playbook import Phase, Role, Tactics
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE

Point = tuple[float, float]

ROLES = tuple(role.name.lower() for role in Role)
EVALUATOR = "evaluator"
JOBS = (*ROLES, EVALUATOR)
PHASES = tuple(phase.name.lower() for phase in Phase)
TACTICS = tuple(Tactics.__annotations__)
POSITIVE_TACTICS = ("dribbler_speed", "pass_end_speed", "lead_end_speed")
MAX_TACTIC = 10_000.0
MAX_SAMPLES = 2000


class SheetError(ValueError):
    """Says which key of a team is wrong, and how."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")


@attrs.frozen
class Sample:
    """Where the eleven stand, in the order of their numbers, for one position of the ball."""

    ball: Point
    players: tuple[Point, ...]


@attrs.frozen
class Script:
    """A user's function. It carries its file's text, so that an edit changes no run under way."""

    job: str  # a role, or EVALUATOR
    file: str
    function: str
    source: str = attrs.field(repr=False)
    compiled: bool = False


@attrs.frozen
class TeamSheet:
    roles: tuple[str, ...]
    kick_off: tuple[Point, ...]
    formations: dict[str, tuple[Sample, ...]]
    tactics: dict[str, float]
    genes: tuple[float, ...]
    scripts: tuple[Script, ...] = ()

    def __attrs_post_init__(self) -> None:
        _check_roles(self.roles)
        check_positions("kick_off", self.kick_off)
        if any(x > 0.0 for x, _ in self.kick_off):
            raise SheetError("kick_off", "every player must be in our half, at x <= 0")
        _check_names("formations", self.formations, PHASES)
        for phase, samples in self.formations.items():
            check_samples(f"formations.{phase}", samples)
        _check_names("tactics", self.tactics, TACTICS)
        for name, value in self.tactics.items():
            low = 0.1 if name in POSITIVE_TACTICS else -MAX_TACTIC
            _check_range(f"tactics.{name}", value, low, MAX_TACTIC)
        check_genome(self.genes)


def with_genome(team: TeamSheet, genome: Iterable[float]) -> TeamSheet:
    """A shorter genome, such as the evaluator's, replaces the first genes."""
    genes = tuple(map(float, genome))
    return attrs.evolve(team, genes=genes + team.genes[len(genes) :])


def outdated_genes(old: TeamSheet, new: TeamSheet) -> list[int]:
    """The places of the shifts of each formation that differs, and of each such tactic's nudge."""
    phases = [phase for phase in PHASES if old.formations[phase] != new.formations[phase]]
    genes = [it for it in SHIFT_GENES if it.action in phases]
    genes += [it for it in NUDGE_GENES if old.tactics[it.term] != new.tactics[it.term]]
    return [GENES.index(gene) for gene in genes]


def with_scripts(team: TeamSheet, scripts: Iterable[Script]) -> TeamSheet:
    """Each replaces any that the team has for the same job."""
    by_job = {script.job: script for script in (*team.scripts, *scripts)}
    return attrs.evolve(team, scripts=tuple(by_job[job] for job in sorted(by_job)))


def check_samples(key: str, samples: Sequence[Sample]) -> None:
    if not 1 <= len(samples) <= MAX_SAMPLES:
        raise SheetError(key, f"needs 1 to {MAX_SAMPLES} samples, not {len(samples)}")
    for number, sample in enumerate(samples, start=1):
        _check_point(f"{key} {number}, ball", sample.ball, MARGIN)
        check_positions(f"{key} {number}", sample.players)


def check_positions(key: str, players: Sequence[Point]) -> None:
    if len(players) != TEAM_SIZE:
        raise SheetError(key, f"needs {TEAM_SIZE} positions, not {len(players)}")
    for unum, point in enumerate(players, start=1):
        _check_point(f"{key}, player {unum}", point, 0.0)


def _check_point(key: str, point: Point, margin: float) -> None:
    if not (abs(point[0]) <= HALF_LENGTH + margin and abs(point[1]) <= HALF_WIDTH + margin):
        raise SheetError(key, f"({point[0]:g}, {point[1]:g}) is off the pitch")


def _check_roles(roles: Sequence[str]) -> None:
    if len(roles) != TEAM_SIZE:
        raise SheetError("roles", f"needs one for each of {TEAM_SIZE} players, not {len(roles)}")
    for unum, role in enumerate(roles, start=1):
        if role not in ROLES:
            raise SheetError("roles", f"{role!r} is not one of {', '.join(ROLES)}")
        if (role == "goalie") != (unum == 1):
            raise SheetError("roles", "the first, and only the first, must be goalie")


def _check_names(key: str, given: Iterable[str], wanted: Sequence[str]) -> None:
    if odd := sorted(set(given) ^ set(wanted)):
        raise SheetError(f"{key}.{odd[0]}", "is missing" if odd[0] in wanted else "is unknown")


def _check_range(key: str, value: float, low: float, high: float) -> None:
    if not (math.isfinite(value) and low <= value <= high):
        raise SheetError(key, f"{value:g} is not within {low:g} to {high:g}")
