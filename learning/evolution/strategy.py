"""An evolution strategy for few and noisy trials: mirrored children around one parent.

No single trial says which child is better. But each pair's difference nudges the parent towards
the better one, so over many pairs the luck cancels and the parent climbs the gradient.
"""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from touchline.agents.policy.genes import GENES, Gene
from touchline.learning.evolution.search import Genome, Space

Vector = NDArray[np.float64]
Grouping = Callable[[Gene], Hashable]

SPACE = Space(GENES)
# The share of a mutation by which the parent moves, for each goal a match that it gains. It
# falls as pairs are tried, so that the parent first travels and then settles.
FIRST_RATE, LAST_RATE = 0.02, 0.004
HALVING_PAIRS = 800

# One gene alone hardly shows in a match, so related genes mutate together: each group of each
# grouping by one normal draw. The numbers are standard deviations, as shares of a gene's range.
SHIFTS: tuple[tuple[Grouping, float], ...] = (
    (lambda gene: gene.term, 0.18),
    (lambda gene: (gene.term, gene.action), 0.1),
    (lambda gene: (gene.term, gene.role), 0.06),
    (lambda gene: gene.name, 0.04),
)
# A mutation also widens or narrows the differences between the actions, and between the roles.
CONTRASTS: tuple[tuple[Grouping, float], ...] = (
    (lambda gene: (gene.term, gene.role), 0.35),
    (lambda gene: (gene.term, gene.action), 0.25),
)


def _members(grouping: Grouping) -> NDArray[np.bool_]:
    """A row for each group, which says of each gene whether it belongs."""
    keys = [grouping(gene) for gene in GENES]
    return np.array([[key == group for key in keys] for group in dict.fromkeys(keys)])


_SHIFTS = np.vstack([_members(by) * size * (SPACE.high - SPACE.low) for by, size in SHIFTS])
_CONTRASTS = [(_members(by), size) for by, size in CONTRASTS]


def mutations(parent: Genome, count: int, chance: np.random.Generator) -> list[Vector]:
    genes, ways = np.array(parent), [_SHIFTS]
    for members, size in _CONTRASTS:
        means = (members * genes).sum(axis=1) / members.sum(axis=1)
        ways.append(size * (genes - means[members.argmax(axis=0)])[None])
    basis = np.vstack(ways)
    # Not `@`: the sums of a BLAS depend on its number of threads.
    return [(chance.normal(size=(len(basis), 1)) * basis).sum(axis=0) for _ in range(count)]


def mirrored(parent: Genome, mutation: Vector) -> tuple[Genome, Genome]:
    return SPACE.snap(np.add(parent, mutation)), SPACE.snap(np.subtract(parent, mutation))


def gradient(tried: Sequence[tuple[Vector, float]]) -> Genome:
    """Summed over the mutations. With each comes its first child's lead over the second."""
    total = sum((mutation * lead / 2 for mutation, lead in tried), np.zeros(len(GENES)))
    return tuple(total.tolist())


def moved(parent: Genome, gradient: Genome, pairs_so_far: int) -> Genome:
    rate = max(FIRST_RATE / (1.0 + pairs_so_far / HALVING_PAIRS), LAST_RATE)
    return tuple(SPACE.clip(np.add(parent, rate * np.array(gradient))).tolist())
