"""A policy: a team sheet and what has been learned, and how it becomes a playbook."""

import functools
from collections.abc import Iterable
from typing import Any, cast

import attrs
import numpy as np
from numpy.typing import NDArray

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
from touchline.runtime.jit.records import Array, dtype_of, new_array

FORMATIONS_KEPT = 32


def empty_table() -> NDArray[np.float64]:
    return np.zeros((LANE_STATES, LANE_ACTIONS))


@attrs.frozen
class Policy:
    team: TeamSheet
    lane_q: NDArray[np.float64] = attrs.field(
        factory=empty_table, eq=attrs.cmp_using(eq=np.array_equal), repr=False
    )

    def __attrs_post_init__(self) -> None:
        if self.lane_q.shape != (LANE_STATES, LANE_ACTIONS) or not np.isfinite(self.lane_q).all():
            raise SheetError("lane_q", f"needs {LANE_STATES} by {LANE_ACTIONS} finite values")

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
