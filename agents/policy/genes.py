"""The evaluator's 84 genes: their names, ranges and order."""

from collections.abc import Sequence

import attrs

from touchline.agents.policy.playbook import Role

ACTIONS = ("dribble", "pass", "hold")
WEIGHTS = ("progress", "goal", "space")
EVALUATED_ROLES = tuple(role.name.lower() for role in Role if role != Role.GOALIE)


@attrs.frozen
class Gene:
    role: str
    action: str | None  # None if it serves all three
    term: str
    low: float
    high: float
    step: float

    @property
    def key(self) -> str:
        """In the role's table of a team file."""
        return f"{self.action}_{self.term}" if self.action else self.term

    @property
    def name(self) -> str:
        return f"{self.role}.{self.key}"


def _genes_of(role: str) -> list[Gene]:
    genes = [
        Gene(role, None, "centre", 0.0, 5.0, 0.1),
        Gene(role, None, "centre_from", -50.0, 50.0, 2.0),
    ]
    for action in ACTIONS:
        genes += [Gene(role, action, weight, 0.0, 5.0, 0.1) for weight in WEIGHTS]
        genes.append(Gene(role, action, "goal_range", 0.0, 100.0, 2.0))
    return genes


# In the order of the fields of `Playbook.evaluators`.
GENES = tuple(gene for role in EVALUATED_ROLES for gene in _genes_of(role))


def check_genome(genome: Sequence[float]) -> None:
    """Raises `ValueError` unless players can use it."""
    if len(genome) != len(GENES):
        raise ValueError(f"genes: needs {len(GENES)} values, not {len(genome)}")
    for gene, value in zip(GENES, genome):
        if not gene.low <= value <= gene.high:
            limits = f"{gene.low:g} to {gene.high:g}"
            raise ValueError(f"genes.{gene.name}: {value:g} is not within {limits}")
