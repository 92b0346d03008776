"""The real-coded genetic algorithm of the WIT2017 paper."""

from collections.abc import Sequence

import attrs
import numpy as np

from touchline.learning.evolution.search import Bounds, Genome

GENE_DECIMALS = 9  # rounding to these undoes the error of multiplying by a step such as 0.1


@attrs.frozen
class GeneticSettings:
    population: int = 16
    children: int = 16
    mutation: float = 0.05  # the chance that a child's gene is replaced by a random value
    blend: float = 0.5  # BLX: a child's gene may lie this share of its parents' gap beyond them


@attrs.frozen
class Candidate:
    genome: Genome
    fitness: float  # the mean of its trials
    trials: int = attrs.field(default=1, validator=attrs.validators.ge(1))


@attrs.frozen
class Evolution:
    """With the seed, all that the algorithm needs to go on. The fittest comes first."""

    generation: int = attrs.field(default=0, validator=attrs.validators.ge(0))
    population: tuple[Candidate, ...] = ()


class GeneticAlgorithm:
    """A `Search`. The first generation is the `founders`, and random genomes to fill it."""

    def __init__(
        self,
        genes: Sequence[Bounds],
        settings: GeneticSettings,
        seed: int,
        state: Evolution | None = None,
        founders: Sequence[Genome] = (),
    ) -> None:
        self.state = state or Evolution()
        self._settings = settings
        self._seed = seed
        self._founders = founders
        self._low, self._high, self._step = np.array([(g.low, g.high, g.step) for g in genes]).T

    def ask(self) -> list[Genome]:
        chance = np.random.default_rng([self._seed, self.state.generation])
        if not self.state.population:
            missing = self._settings.population - len(self._founders)
            return [*self._founders, *(self._snap(self._random(chance)) for _ in range(missing))]
        children: list[Genome] = []
        while len(children) < self._settings.children:
            mother, father = self._pick_parents(chance)
            children += [self._child(mother, father, chance) for _ in range(2)]
        return children[: self._settings.children]

    def tell(self, genomes: Sequence[Genome], fitnesses: Sequence[float]) -> None:
        """The best of old and new survive. A genome tried before has its results averaged."""
        known = {each.genome: each for each in self.state.population}
        for genome, fitness in zip(genomes, fitnesses, strict=True):
            past = known.get(genome)
            trials = past.trials if past else 0
            total = past.fitness * trials if past else 0.0
            known[genome] = Candidate(genome, (total + fitness) / (trials + 1), trials + 1)
        ranked = sorted(known.values(), key=lambda each: -each.fitness)
        survivors = tuple(ranked[: self._settings.population])
        self.state = Evolution(self.state.generation + 1, survivors)

    def _pick_parents(self, chance: np.random.Generator) -> tuple[Genome, Genome]:
        """By linear ranking: of n, the fittest is n times as likely as the least fit."""
        population = self.state.population
        weights = np.arange(len(population), 0, -1)
        alone = len(population) == 1
        mother, father = chance.choice(len(population), 2, replace=alone, p=weights / weights.sum())
        return population[mother].genome, population[father].genome

    def _child(self, mother: Genome, father: Genome, chance: np.random.Generator) -> Genome:
        low, high = np.minimum(mother, father), np.maximum(mother, father)
        reach = self._settings.blend * (high - low)
        blended = chance.uniform(low - reach, high + reach)
        mutated = chance.random(len(blended)) < self._settings.mutation
        return self._snap(np.where(mutated, self._random(chance), blended))

    def _random(self, chance: np.random.Generator) -> np.ndarray:
        steps = np.rint((self._high - self._low) / self._step).astype(int)
        return np.asarray(self._low + self._step * chance.integers(0, steps, endpoint=True))

    def _snap(self, values: np.ndarray) -> Genome:
        snapped = self._low + self._step * np.rint((values - self._low) / self._step)
        return tuple(np.clip(snapped.round(GENE_DECIMALS), self._low, self._high).tolist())
