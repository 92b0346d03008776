"""The evaluator's 84 genes: their names, ranges and order."""

import attrs

from touchline.agents.policy.playbook import Role

ACTIONS = ("dribble", "pass", "hold")
WEIGHTS = ("progress", "goal", "space")
EVALUATED_ROLES = tuple(role.name.lower() for role in Role if role != Role.GOALIE)


@attrs.frozen
class Gene:
    name: str
    low: float
    high: float
    step: float


def _genes_of(role: str) -> list[Gene]:
    genes = [Gene(f"{role}.centre", 0.0, 5.0, 0.1), Gene(f"{role}.centre_from", -50.0, 50.0, 2.0)]
    for action in ACTIONS:
        genes += [Gene(f"{role}.{action}_{weight}", 0.0, 5.0, 0.1) for weight in WEIGHTS]
        genes.append(Gene(f"{role}.{action}_goal_range", 0.0, 100.0, 2.0))
    return genes


# In the order of the fields of `Playbook.evaluators`.
GENES = tuple(gene for role in EVALUATED_ROLES for gene in _genes_of(role))
