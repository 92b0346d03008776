"""A policy: a team sheet and what has been learned, and how it becomes a playbook."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, cast

import attrs
import numpy as np
from numpy.typing import NDArray

from touchline.agents.drills.duel import DUEL_FEATURES, DUEL_MOVES
from touchline.agents.drills.penalty import PENALTY_FEATURES, PENALTY_MOVES
from touchline.agents.policy.genes import EVALUATOR_GENES, ROLE_GENES, nudged
from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.network import MAX_MATCH_WEIGHTS
from touchline.agents.policy.playbook import (
    DUEL_TABLE_SHAPE,
    FEATURES,
    GRID_COLUMNS,
    GRID_CORNER,
    GRID_ROWS,
    GRID_STEP,
    LANE_ACTIONS,
    LANE_STATES,
    Evaluator,
    Playbook,
    Shift,
)
from touchline.agents.policy.sheet import PHASES, ROLES, Sample, SheetError, TeamSheet, with_genome
from touchline.runtime.errors import UserError
from touchline.runtime.jit.records import Array, dtype_of, new_array

FORMATIONS_KEPT = 32
STANCE_TABLE = "stances"
# By what it was learned from: the playbook's field, and the table's shape.
MATCH_TABLES = {
    "lane": ("lane_q", (LANE_STATES, LANE_ACTIONS)),
    "passes": ("pass_weights", (1, FEATURES)),
    "places": ("place_weights", (1, FEATURES)),
}
# By drill: the playbook's field, and the network's inputs and outputs.
MATCH_NETWORKS = {
    "duel": ("duel_network", DUEL_FEATURES, len(DUEL_MOVES)),
    "penalty": ("keeper_network", PENALTY_FEATURES, len(PENALTY_MOVES)),
}


def empty_table() -> NDArray[np.float64]:
    return np.zeros(DUEL_TABLE_SHAPE)


@attrs.frozen
class Policy:
    team: TeamSheet
    duel_q: NDArray[np.float64] = attrs.field(
        factory=empty_table, eq=attrs.cmp_using(eq=np.array_equal), repr=False
    )
    learned: dict[str, DrillPolicy] = attrs.field(factory=dict)  # by drill

    def __attrs_post_init__(self) -> None:
        if self.duel_q.shape != DUEL_TABLE_SHAPE or not np.isfinite(self.duel_q).all():
            raise SheetError("duel_q", "needs {} by {} finite values".format(*DUEL_TABLE_SHAPE))
        for drill in self.learned.keys() & MATCH_TABLES:
            table, (_, shape) = self.learned[drill], MATCH_TABLES[drill]
            if not table.tabular or table.widths != shape:
                raise SheetError(drill, "needs a table of {} by {} values".format(*shape))
        for drill in self.learned.keys() & MATCH_NETWORKS:
            network, (_, inputs, actions) = self.learned[drill], MATCH_NETWORKS[drill]
            if network.tabular or (network.widths[0], network.widths[-1]) != (inputs, actions):
                raise SheetError(drill, f"needs a network of {inputs} inputs and {actions} actions")
            if len(network.weights) > MAX_MATCH_WEIGHTS:
                raise SheetError(drill, f"a match takes at most {MAX_MATCH_WEIGHTS:,} weights")

    def for_drill(self, drill: str) -> DrillPolicy | None:
        return self.learned.get(drill)

    def having_learned(self, *policies: DrillPolicy) -> Policy:
        """Each replaces what it had for that drill."""
        learned, table = self.learned | {each.drill: each for each in policies}, self.duel_q
        if stances := learned.pop(STANCE_TABLE, None):
            table = stances.weights.astype(float).reshape(stances.widths[0], -1)
        try:
            return attrs.evolve(self, duel_q=table, learned=learned)
        except SheetError as error:
            raise UserError(f"a team cannot take this policy for {error}") from error

    def with_genome(self, genome: Iterable[float]) -> Policy:
        return attrs.evolve(self, team=with_genome(self.team, genome))


def playbook_of(policy: Policy) -> Array[Playbook]:
    """A fresh playbook. Formations are cached, so a change of genes or Q values is cheap."""
    team, books = policy.team, new_array(Playbook)
    book = cast(Any, books)
    book["roles"] = [ROLES.index(role) for role in team.roles]
    book["kick_off"] = [complex(*point) for point in team.kick_off]
    for name, value in team.tactics.items():
        book["given_tactics"][name] = value
    set_genome(books, team.genes)
    book["formations"]["homes"] = [_triangulated(team.formations[phase]) for phase in PHASES]
    book["duel_q"] = policy.duel_q.ravel()
    for drill, (field, _) in MATCH_TABLES.items():
        book[field] = policy.learned[drill].weights if drill in policy.learned else 0.0
    for drill, (field, *_) in MATCH_NETWORKS.items():
        if network := policy.learned.get(drill):
            network.describe(getattr(books[0], field).layout)
            book[field]["weights"][0, : len(network.weights)] = network.weights
    return books


def set_genome(books: Array[Playbook], genome: Sequence[float]) -> None:
    book, genes = cast(Any, books), np.array(genome)
    book["evaluators"] = genes[: len(EVALUATOR_GENES)].view(dtype_of(Evaluator))
    book["shifts"] = genes[len(EVALUATOR_GENES) : len(ROLE_GENES)].view(dtype_of(Shift))
    book["tactics"] = book["given_tactics"]
    for name, value in nudged(book["given_tactics"][0], genome).items():
        book["tactics"][name] = value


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
