"""All that a team has learned, and how it becomes plain data."""

import math
from typing import Any

import attrs
import cattrs
import numpy as np

from touchline.agents.policy.playbook import LANE_ACTIONS, LANE_STATES
from touchline.agents.policy.policy import Policy
from touchline.agents.policy.sheet import TACTICS, TeamSheet, with_genome
from touchline.agents.policy.team_files import DEFAULT_TEAM, load_team
from touchline.learning.evolution.genetic import Evolution
from touchline.learning.tabular.qlearning import Table

STORED_FLOAT = np.dtype("<f8")


@attrs.frozen
class Knowledge:
    """`policy` is the one to start the next match with."""

    policy: Policy
    evolution: Evolution = attrs.field(factory=Evolution)
    q_updates: int = 0
    matches: int = 0

    def __attrs_post_init__(self) -> None:
        for candidate in self.evolution.population:
            with_genome(self.policy.team, candidate.genome)  # raises if it is unfit to play
            if not math.isfinite(candidate.fitness):
                raise ValueError(f"a fitness is {candidate.fitness}")

    def after_match(self, table: Table, q_updates: int, evolution: Evolution) -> "Knowledge":
        """The fittest genome so far goes into the policy."""
        team = self.policy.team
        if evolution.population:
            team = with_genome(team, evolution.population[0].genome)
        policy = Policy(team, table.copy())
        return Knowledge(policy, evolution, self.q_updates + q_updates, self.matches + 1)


converter = cattrs.Converter(detailed_validation=False)


@converter.register_unstructure_hook
def _from_policy(policy: Policy) -> dict[str, Any]:
    table = policy.lane_q.astype(STORED_FLOAT).tobytes()
    return {"team": converter.unstructure(policy.team), "lane_q": table}


@converter.register_structure_hook
def _to_policy(plain: dict[str, Any], _kind: type) -> Policy:
    table = np.frombuffer(plain["lane_q"], STORED_FLOAT).reshape(LANE_STATES, LANE_ACTIONS)
    team = plain["team"]
    if missing := set(TACTICS) - set(team["tactics"]):  # added since the policy was stored
        shipped = load_team(DEFAULT_TEAM).tactics
        team["tactics"] |= {name: shipped[name] for name in missing}
    return Policy(converter.structure(team, TeamSheet), table.astype(float))
