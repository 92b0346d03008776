"""An evolution strategy for few and noisy trials: mirrored children around one parent.

No single trial says which child is better. But each pair's difference nudges the parent towards
the better one, so over many pairs the luck cancels and the parent climbs the gradient.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from touchline.agents.policy.genes import EVALUATOR_GENES, GENES, NUDGE_GENES, SHIFT_GENES, Gene
from touchline.learning.evolution.search import Genome, Space

Vector = NDArray[np.float64]
Grouping = Callable[[Gene], Hashable]

SPACE = Space(GENES)


class Pace(NamedTuple):
    """The share of a mutation by which the parent moves, for each goal a match that it gains.

    It falls as pairs are tried, so that the parent first travels and then settles.
    """

    first: float
    last: float
    halving_pairs: int


LIVE = Pace(0.02, 0.004, 800)  # each child plays half a match
OFFLINE = Pace(0.07, 0.015, 250)  # each plays a few

LINES = {"centre_back": "side_back", "centre_forward": "side_forward"}  # who shifts with whom
# One gene alone hardly shows in a match, so related genes mutate together: each group of each
# grouping by one normal draw. The numbers are standard deviations, in the genes' spreads.
SHIFTS: tuple[tuple[Sequence[Gene], Grouping, float], ...] = (
    (EVALUATOR_GENES, lambda gene: gene.term, 1.0),
    (EVALUATOR_GENES, lambda gene: (gene.term, gene.action), 0.15),
    (EVALUATOR_GENES, lambda gene: (gene.term, gene.role), 0.25),
    (SHIFT_GENES, lambda gene: (gene.key, LINES.get(gene.role, gene.role)), 0.8),
    (SHIFT_GENES, lambda gene: gene.name, 0.45),
    (NUDGE_GENES, lambda gene: gene.name, 0.9),
)
# A mutation also widens or narrows the evaluator's differences between actions, and between roles.
CONTRASTS: tuple[tuple[Grouping, float], ...] = (
    (lambda gene: (gene.term, gene.role), 0.35),
    (lambda gene: (gene.term, gene.action), 0.25),
)


def _members(family: Sequence[Gene], grouping: Grouping) -> NDArray[np.bool_]:
    """A row for each group of the `family`, which says of each of all genes whether it belongs."""
    groups = {gene: grouping(gene) for gene in family}
    keys = [groups.get(gene) for gene in GENES]
    return np.array([[key == group for key in keys] for group in dict.fromkeys(groups.values())])


_SPREADS = np.array([gene.spread for gene in GENES])
_SHIFTS = np.vstack([_members(family, by) * size * _SPREADS for family, by, size in SHIFTS])
_CONTRASTS = [(_members(EVALUATOR_GENES, by), size) for by, size in CONTRASTS]


def mutations(parent: Genome, count: int, chance: np.random.Generator) -> list[Vector]:
    genes, ways = np.array(parent), [_SHIFTS]
    for members, size in _CONTRASTS:
        means = (members * genes).sum(axis=1) / members.sum(axis=1)
        ways.append(size * (members * (genes - means[:, None])).sum(axis=0, keepdims=True))
    basis = np.vstack(ways)
    # Not `@`: the sums of a BLAS depend on its number of threads.
    return [(chance.normal(size=(len(basis), 1)) * basis).sum(axis=0) for _ in range(count)]


def mirrored(parent: Genome, mutation: Vector) -> tuple[Genome, Genome]:
    return SPACE.snap(np.add(parent, mutation)), SPACE.snap(np.subtract(parent, mutation))


def gradient(tried: Sequence[tuple[Vector, float]]) -> Genome:
    """Summed over the mutations. With each comes its first child's lead over the second."""
    total = sum((mutation * lead / 2 for mutation, lead in tried), np.zeros(len(GENES)))
    return tuple(total.tolist())


def moved(parent: Genome, gradient: Genome, pairs_so_far: int, pace: Pace = LIVE) -> Genome:
    rate = max(pace.first / (1.0 + pairs_so_far / pace.halving_pairs), pace.last)
    return tuple(SPACE.clip(np.add(parent, rate * np.array(gradient))).tolist())


class EvolutionStrategy:
    """A `Search` over the whole genome, to be told margins in goals. The parent alone survives."""

    def __init__(self, children: int, seed: int, founder: Genome) -> None:
        self._parent, self._pairs, self._moves = founder, children // 2, 0
        self._chance = np.random.default_rng(seed)
        self._mutations = mutations(founder, self._pairs, self._chance)

    @property
    def survivors(self) -> list[Genome]:
        return [SPACE.snap(self._parent)]

    def ask(self) -> list[Genome]:
        return [child for each in self._mutations for child in mirrored(self._parent, each)]

    def tell(self, genomes: Sequence[Genome], fitnesses: Sequence[float]) -> None:
        known = dict(zip(genomes, fitnesses, strict=True))
        margins = [known[child] for child in self.ask()]
        leads = np.subtract(margins[::2], margins[1::2]).tolist()
        slope = gradient([*zip(self._mutations, leads)])
        self._parent = moved(self._parent, slope, self._moves, OFFLINE)
        self._moves += self._pairs
        self._mutations = mutations(self._parent, self._pairs, self._chance)
