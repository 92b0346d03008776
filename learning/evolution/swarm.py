"""Particle swarm optimisation, with one best place for the whole swarm."""

import math
from collections.abc import Sequence

import attrs
import numpy as np

from touchline.learning.evolution.search import Bounds, Genome, Space


@attrs.frozen
class SwarmSettings:
    """The two factors are the usual ones, with which a swarm neither explodes nor stalls."""

    particles: int = 16
    inertia: float = 0.7298
    pull: float = 1.4962  # towards a particle's own best place, and towards the swarm's


class ParticleSwarm:
    """A `Search`. The particles start at rest: at the `founders`, and at random."""

    def __init__(
        self,
        genes: Sequence[Bounds],
        settings: SwarmSettings,
        seed: int,
        founders: Sequence[Genome] = (),
    ) -> None:
        self._space = Space(genes)
        self._settings = settings
        self._chance = np.random.default_rng(seed)
        self._genomes = self._space.filled(founders, settings.particles, self._chance)
        self._places = np.array(self._genomes)  # between the genes' steps too
        self._velocities = np.zeros_like(self._places)
        self._bests = list(self._genomes)
        self._fitness: dict[Genome, float] = {}  # of the bests

    @property
    def survivors(self) -> list[Genome]:
        return sorted(self._fitness, key=lambda genome: -self._fitness[genome])

    def ask(self) -> list[Genome]:
        return list(self._genomes)

    def tell(self, genomes: Sequence[Genome], fitnesses: Sequence[float]) -> None:
        known = self._fitness | dict(zip(genomes, fitnesses, strict=True))
        self._bests = [
            max(best, now, key=lambda genome: known.get(genome, -math.inf))
            for best, now in zip(self._bests, self._genomes)
        ]
        self._fitness = {best: known[best] for best in self._bests}
        self._fly()

    def _fly(self) -> None:
        settings, places = self._settings, self._places
        own, shared = settings.pull * self._chance.random((2, *places.shape))
        step = settings.inertia * self._velocities + own * (np.array(self._bests) - places)
        step += shared * (np.array(self.survivors[0]) - places)
        self._places = self._space.clip(places + step)
        self._velocities = self._places - places  # a bound takes the speed off
        self._genomes = [self._space.snap(place) for place in self._places]
