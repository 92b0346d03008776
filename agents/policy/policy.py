"""A policy: a team sheet and what has been learned, and how it becomes a playbook."""

import functools
from collections.abc import Iterable
from typing import Any, cast

import attrs
import numpy as np
from numpy.typing import NDArray

from touchline.agents.drills.duel import DUEL_FEATURES, DUEL_MOVES
from touchline.agents.drills.penalty import PENALTY_FEATURES, PENALTY_MOVES
from touchline.agents.policy.learned import DrillPolicy, table_policy
from touchline.agents.policy.network import MAX_MATCH_WEIGHTS
from touchline.agents.policy.playbook import (
    GRID_COLUMNS,
    GRID_CORNER,
    GRID_ROWS,
    GRID_STEP,
    LANE_ACTIONS,
    LANE_STATES,
    Evaluator,
    Playbook,
)
from touchline.agents.policy.sheet import PHASES, ROLES, Sample, SheetError, TeamSheet, with_genome
from touchline.runtime.errors import UserError
from touchline.runtime.jit.records import Array, dtype_of, new_array

FORMATIONS_KEPT = 32
LANE = "lane"
# By drill: the playbook's field, and the network's inputs and outputs.
MATCH_NETWORKS = {
    "duel": ("duel_network", DUEL_FEATURES, len(DUEL_MOVES)),
    "penalty": ("keeper_network", PENALTY_FEATURES, len(PENALTY_MOVES)),
}


def empty_table() -> NDArray[np.float64]:
    return np.zeros((LANE_STATES, LANE_ACTIONS))


@attrs.frozen
class Policy:
    team: TeamSheet
    lane_q: NDArray[np.float64] = attrs.field(
        factory=empty_table, eq=attrs.cmp_using(eq=np.array_equal), repr=False
    )
    learned: dict[str, DrillPolicy] = attrs.field(factory=dict)  # by drill, for all but `lane`

    def __attrs_post_init__(self) -> None:
        if self.lane_q.shape != (LANE_STATES, LANE_ACTIONS) or not np.isfinite(self.lane_q).all():
            raise SheetError("lane_q", f"needs {LANE_STATES} by {LANE_ACTIONS} finite values")
        for drill in self.learned.keys() & MATCH_NETWORKS:
            network, (_, inputs, actions) = self.learned[drill], MATCH_NETWORKS[drill]
            if network.tabular or (network.widths[0], network.widths[-1]) != (inputs, actions):
                raise SheetError(drill, f"needs a network of {inputs} inputs and {actions} actions")
            if len(network.weights) > MAX_MATCH_WEIGHTS:
                raise SheetError(drill, f"a match takes at most {MAX_MATCH_WEIGHTS:,} weights")

    def for_drill(self, drill: str) -> DrillPolicy | None:
        if drill == LANE:
            return table_policy(LANE, self.lane_q) if self.lane_q.any() else None
        return self.learned.get(drill)

    def having_learned(self, *policies: DrillPolicy) -> "Policy":
        """Each replaces what it had for that drill."""
        learned, table = self.learned | {each.drill: each for each in policies}, self.lane_q
        if lane := learned.pop(LANE, None):
            table = lane.weights.astype(float).reshape(lane.widths[0], -1)
        try:
            return attrs.evolve(self, lane_q=table, learned=learned)
        except SheetError as error:
            raise UserError(f"a team cannot take this policy for {error}") from error

    def with_genome(self, genome: Iterable[float]) -> "Policy":
        return attrs.evolve(self, team=with_genome(self.team, genome))


def playbook_of(policy: Policy) -> Array[Playbook]:
    """A fresh playbook. Formations are cached, so a change of genes or Q values is cheap."""
    team, books = policy.team, new_array(Playbook)
    book = cast(Any, books)
    book["roles"] = [ROLES.index(role) for role in team.roles]
    book["kick_off"] = [complex(*point) for point in team.kick_off]
    book["evaluators"] = np.array(team.genes).view(dtype_of(Evaluator))
    for name, value in team.tactics.items():
        book["tactics"][name] = value
    book["formations"]["homes"] = [_triangulated(team.formations[phase]) for phase in PHASES]
    book["lane_q"] = policy.lane_q.ravel()
    for drill, (field, *_) in MATCH_NETWORKS.items():
        if network := policy.learned.get(drill):
            network.describe(getattr(books[0], field).layout)
            book[field]["weights"][0, : len(network.weights)] = network.weights
    return books


@functools.lru_cache(FORMATIONS_KEPT)
def _triangulated(samples: tuple[Sample, ...]) -> NDArray[np.complex128]:
    """The players' places at each grid node: linear within the samples' Delaunay triangles."""
    from scipy.spatial import Delaunay

    balls = np.array([sample.ball for sample in samples])
    places = np.array([sample.players for sample in samples]) @ np.array([1.0, 1.0j])
    nodes = np.indices((GRID_COLUMNS, GRID_ROWS)).reshape(2, -1).T * GRID_STEP
    nodes = np.clip(
        nodes + np.array([GRID_CORNER.real, GRID_CORNER.imag]), balls.min(0), balls.max(0)
    )
    homes = places[np.linalg.norm(nodes[:, None] - balls, axis=2).argmin(axis=1)]
    if np.linalg.matrix_rank(balls - balls[0]) == 2:
        mesh = Delaunay(balls)
        triangles = mesh.find_simplex(nodes)
        inside = triangles >= 0
        transform = mesh.transform[triangles[inside]]
        shares = np.einsum("nij,nj->ni", transform[:, :2], nodes[inside] - transform[:, 2])
        shares = np.column_stack([shares, 1.0 - shares.sum(axis=1)])
        homes[inside] = np.einsum("nc,ncp->np", shares, places[mesh.simplices[triangles[inside]]])
    return cast(NDArray[np.complex128], homes.ravel())
