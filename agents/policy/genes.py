"""The genome: the evaluator's 84 genes, then the formations' shifts, then nudges to the tactics."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import attrs

from touchline.agents.policy.playbook import Role

ACTIONS = ("dribble", "pass", "hold")
SHIFTED_PHASES = ("attack", "defence")
EVALUATED_ROLES = tuple(role.name.lower() for role in Role if role != Role.GOALIE)
TEAM = "team"  # the role of a gene that all players share
GENE_DECIMALS = 9  # rounding to these undoes the error of multiplying by a step such as 0.1
# A shift or a nudge reaches this many spreads either way, in this many steps to a spread.
REACH, STEPS = 5, 10


@attrs.frozen
class Gene:
    role: str
    action: str | None  # or a phase; None if it serves all
    term: str
    low: float
    high: float
    step: float
    spread: float  # a change of this size shows in a match, and does not wreck the team

    @property
    def key(self) -> str:
        """In the role's table of a team file."""
        return f"{self.action}_{self.term}" if self.action else self.term

    @property
    def name(self) -> str:
        return f"{self.role}.{self.key}"


class Leeway(NamedTuple):
    """How far evolution may nudge a tactic."""

    spread: float
    least: float = 0.0
    most: float = 1e4


# The tactics of shooting are not here: the dense margin would pay a team for not shooting.
LEEWAYS = {
    "possession_value": Leeway(0.4),
    "territory_share": Leeway(0.12, most=1.0),
    "own_goal_danger": Leeway(1.2),
    "view_value": Leeway(0.8),
    "opening_value": Leeway(1.5),
    "learned_places": Leeway(3.0),
    "learned_passes": Leeway(0.25, most=1.0),
    "look_ahead": Leeway(0.15),
    "cycle_cost": Leeway(0.005),
    "hold_cost": Leeway(0.01),
    "commitment": Leeway(0.04),
    "pass_caution": Leeway(0.25, least=-3.0),
    "dribble_caution": Leeway(0.4, least=-3.0),
    "hold_safety": Leeway(0.2, most=1.0),
    "unseen_stride": Leeway(0.15),
    "tackle_reach": Leeway(0.12),
    "pass_range": Leeway(4.0, least=15.0),
    "pass_end_speed": Leeway(0.25, least=0.8),
    "lead_end_speed": Leeway(0.25, least=0.8),
    "offside_margin": Leeway(0.3),
    "support_range": Leeway(2.0),
    "support_space": Leeway(0.5),
    "support_goalward": Leeway(0.025, least=-0.1),
    "support_effort": Leeway(0.04, least=0.02),
    "chase_margin": Leeway(0.8, least=-3.0),
    "dribbler_speed": Leeway(0.08, least=0.3),
    "block_gap": Leeway(0.3),
    "back_reluctance": Leeway(0.2),
    "double_team_range": Leeway(2.5),
    "tackle_threshold": Leeway(0.08, least=0.1, most=1.0),
    "last_ditch_threshold": Leeway(0.12, least=0.1, most=1.0),
    "duel_range": Leeway(1.5),
    "mark_range": Leeway(2.5),
    "mark_threat": Leeway(1.0),
    "mark_gap": Leeway(0.6),
    "mark_ball_side": Leeway(0.5),
    "mark_foresight": Leeway(1.2),
    "mark_until": Leeway(10.0, least=-40.0),
    "line_drop": Leeway(2.0),
    "line_advance": Leeway(2.0),
    "box_defence_x": Leeway(5.0, least=-50.0),
    "defence_effort": Leeway(0.07, least=0.02),
    "stamina_reserve": Leeway(600.0),
    "slack": Leeway(0.025),
    "keeper_advance": Leeway(0.04, most=0.5),
    "keeper_depth": Leeway(1.0),
    "keeper_sweep_margin": Leeway(1.2),
}
# In the order of the fields of `Weights` and of `Shift`.
WEIGHT_SPREADS = {"progress": 0.8, "goal": 0.8, "space": 0.4}
SHIFT_SPREADS = {"deep": 2.0, "middle": 2.5, "high": 2.5, "width": 0.12, "follow": 0.08}


def _evaluator_genes(role: str) -> list[Gene]:
    genes = [
        Gene(role, None, "centre", 0.0, 5.0, 0.1, 0.4),
        Gene(role, None, "centre_from", -50.0, 50.0, 2.0, 10.0),
    ]
    for action in ACTIONS:
        for weight, spread in WEIGHT_SPREADS.items():
            genes.append(Gene(role, action, weight, 0.0, 5.0, 0.1, spread))
        genes.append(Gene(role, action, "goal_range", 0.0, 100.0, 2.0, 10.0))
    return genes


def _around_zero(role: str, phase: str | None, term: str, spread: float) -> Gene:
    reach = round(REACH * spread, GENE_DECIMALS)
    return Gene(role, phase, term, -reach, reach, spread / STEPS, spread)


# In the order of the fields of `Playbook.evaluators`, and of `Playbook.shifts`.
EVALUATOR_GENES = tuple(gene for role in EVALUATED_ROLES for gene in _evaluator_genes(role))
SHIFT_GENES = tuple(
    _around_zero(role, phase, term, spread)
    for phase in SHIFTED_PHASES
    for role in EVALUATED_ROLES
    for term, spread in SHIFT_SPREADS.items()
)
ROLE_GENES = EVALUATOR_GENES + SHIFT_GENES
NUDGE_GENES = tuple(_around_zero(TEAM, None, name, it.spread) for name, it in LEEWAYS.items())
GENES = ROLE_GENES + NUDGE_GENES


def nudged(tactics: Mapping[str, float], genome: Sequence[float]) -> dict[str, float]:
    """The tactics that evolve, as they are played. One that a file sets beyond its leeway stays."""
    played = {}
    for (name, leeway), nudge in zip(LEEWAYS.items(), genome[len(ROLE_GENES) :], strict=True):
        given = float(tactics[name])
        least, most = min(leeway.least, given), max(leeway.most, given)
        played[name] = min(max(round(given + nudge, GENE_DECIMALS), least), most)
    return played


def check_genome(genome: Sequence[float]) -> None:
    """Raises `ValueError` unless players can use it."""
    if len(genome) != len(GENES):
        raise ValueError(f"genes: needs {len(GENES)} values, not {len(genome)}")
    for gene, value in zip(GENES, genome):
        if not gene.low <= value <= gene.high:
            limits = f"{gene.low:g} to {gene.high:g}"
            raise ValueError(f"genes.{gene.name}: {value:g} is not within {limits}")
