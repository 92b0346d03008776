"""The real-coded genetic algorithm of the WIT2017 paper."""

from collections.abc import Sequence

import attrs
import numpy as np

from touchline.learning.evolution.search import Bounds, Genome, Space


@attrs.frozen
class GeneticSettings:
    population: int = 16  # and as many children in each generation
    mutation: float = 0.05  # the chance that a child's gene is replaced by a random value
    blend: float = 0.5  # BLX: a child's gene may lie this share of its parents' gap beyond them


class GeneticAlgorithm:
    """A `Search`. The first generation is the `founders`, and random genomes to fill it."""

    def __init__(
        self,
        genes: Sequence[Bounds],
        settings: GeneticSettings,
        seed: int,
        founders: Sequence[Genome] = (),
    ) -> None:
        self._space = Space(genes)
        self._settings = settings
        self._seed = seed
        self._founders = founders
        self._generation = 0
        self._fitness: dict[Genome, float] = {}  # of the survivors, the fittest first

    @property
    def survivors(self) -> list[Genome]:
        return list(self._fitness)

    def ask(self) -> list[Genome]:
        chance = np.random.default_rng([self._seed, self._generation])
        size = self._settings.population
        if not self._fitness:
            return self._space.filled(self._founders, size, chance)
        children: list[Genome] = []
        while len(children) < size:
            mother, father = self._pick_parents(chance)
            children += [self._child(mother, father, chance) for _ in range(2)]
        return children[:size]

    def tell(self, genomes: Sequence[Genome], fitnesses: Sequence[float]) -> None:
        """The best of old and new survive."""
        known = self._fitness | dict(zip(genomes, fitnesses, strict=True))
        ranked = sorted(known.items(), key=lambda each: -each[1])
        self._fitness = dict(ranked[: self._settings.population])
        self._generation += 1

    def _pick_parents(self, chance: np.random.Generator) -> tuple[Genome, Genome]:
        """By linear ranking: of n, the fittest is n times as likely as the least fit."""
        parents = self.survivors
        weights = np.arange(len(parents), 0, -1)
        alone = len(parents) == 1
        mother, father = chance.choice(len(parents), 2, replace=alone, p=weights / weights.sum())
        return parents[mother], parents[father]

    def _child(self, mother: Genome, father: Genome, chance: np.random.Generator) -> Genome:
        low, high = np.minimum(mother, father), np.maximum(mother, father)
        reach = self._settings.blend * (high - low)
        blended = chance.uniform(low - reach, high + reach)
        mutated = chance.random(len(blended)) < self._settings.mutation
        return self._space.snap(np.where(mutated, self._space.random(chance), blended))
