"""Live evolution against one opponent: a champion who plays, and a challenger bred to replace him.

All margins here are dense margins, in goals a match.
"""

import statistics
from collections.abc import Mapping
from typing import NamedTuple

import attrs
import numpy as np

from touchline.agents.policy.genes import check_genome
from touchline.learning.evolution import strategy
from touchline.learning.evolution.evidence import Evidence
from touchline.learning.evolution.search import Genome
from touchline.learning.evolution.strategy import SPACE

TEST_PERIOD = 3  # one pair of trials in so many sets the challenger against the champion
# Enough evidence: this many standard errors (5%, one-sided), from this many pairs at least.
MIN_LEAD, MIN_TESTS = 1.645, 12
SEEDS = 2**31


def _is_genome(_owner: object, _field: object, genome: Genome) -> None:
    check_genome(genome)


def replaced(genome: Genome, genes: Mapping[int, float]) -> Genome:
    return tuple(genes.get(at, value) for at, value in enumerate(genome))


@attrs.frozen
class Candidate:
    genome: Genome = attrs.field(validator=_is_genome)
    margin: float


@attrs.frozen
class Reign:
    generation: int  # in which it began
    genome: Genome = attrs.field(validator=_is_genome)
    reason: str


@attrs.frozen
class Half:
    """One that was really played. A full half weighs as much as a trial, 1."""

    margin: float
    weight: float


@attrs.frozen
class Findings:
    """All that one generation showed."""

    model: str  # the team that the trials were against
    champion: Genome
    challenger: Genome
    tests: tuple[tuple[float, float], ...]  # the challenger's margin and the champion's
    children: tuple[Candidate, ...]
    gradient: Genome
    half: Half


@attrs.frozen
class Line:
    lineage: tuple[Reign, ...] = attrs.field(validator=attrs.validators.min_len(1))
    parent: Genome = attrs.field(validator=_is_genome)  # between the genes' steps too
    pairs: int = attrs.field(default=0, validator=attrs.validators.ge(0))  # that have moved it
    generation: int = attrs.field(default=0, validator=attrs.validators.ge(0))
    population: tuple[Candidate, ...] = ()  # the last generation's children
    model: str = ""
    lead: Evidence = attrs.field(factory=Evidence)  # of the challengers over this champion
    gaps: dict[str, Evidence] = attrs.field(factory=dict)  # of real halves over trials, by model

    @classmethod
    def founded(cls, champion: Genome, parent: Genome, pairs: int = 0) -> Line:
        return cls((Reign(0, champion, "the founder"),), parent, pairs)

    @property
    def champion(self) -> Genome:
        return self.lineage[-1].genome

    @property
    def challenger(self) -> Genome:
        return SPACE.snap(self.parent)

    @property
    def standing(self) -> str:
        """Why the champion is who he is, in a sentence."""
        if self.generation == self.lineage[-1].generation:
            return self.lineage[-1].reason
        if self.lead.weight:
            return f"the champion stays: a challenger's lead of {_spelt(self.lead)} is not enough"
        return "the champion stays: no challenger has been tried against him yet"

    def with_genes(self, genes: Mapping[int, float]) -> Line:
        """`genes` are by their places in the genome."""
        line = attrs.evolve(self, parent=replaced(self.parent, genes))
        if (champion := replaced(self.champion, genes)) == self.champion:
            return line
        reign = Reign(self.generation, champion, "the team's formations or tactics were changed")
        return attrs.evolve(line, lineage=(*self.lineage, reign), lead=Evidence())

    def after(self, found: Findings) -> Line:
        """The next generation. Another run may have moved this line on since `found` began."""
        line = attrs.evolve(
            self,
            parent=strategy.moved(self.parent, found.gradient, self.pairs),
            pairs=self.pairs + len(found.children) // 2,
            generation=self.generation + 1,
            population=found.children or self.population,
        )
        if not found.tests or found.champion != self.champion:
            return line
        line = line._with_evidence(found)
        if line.lead.weight < MIN_TESTS or line.lead.mean < MIN_LEAD * line.lead.error:
            return line
        reason = f"the challenger is the new champion, with a lead of {_spelt(line.lead)}"
        reign = Reign(line.generation, found.challenger, reason)
        return attrs.evolve(line, lineage=(*self.lineage, reign), lead=Evidence())

    def _with_evidence(self, found: Findings) -> Line:
        """The real half is one more trial of the champion, once its usual gap is taken off.

        It counts for less while that gap is little known.
        """
        champion = statistics.fmean(theirs for _, theirs in found.tests)
        half, gap = found.half, self.gaps.get(found.model, Evidence())
        weight = half.weight * gap.weight / (half.weight + gap.weight)
        surprise = (half.margin - gap.mean - champion) * weight / (len(found.tests) + weight)
        lead = self.lead.plus(ours - theirs - surprise for ours, theirs in found.tests)
        gaps = self.gaps | {found.model: gap.plus([half.margin - champion], half.weight)}
        return attrs.evolve(self, model=found.model, lead=lead, gaps=gaps)


def _spelt(lead: Evidence) -> str:
    return f"{lead.mean:+.2f} goals a match (error {lead.error:.2f}, {lead.weight:.0f} tests)"


class Trial(NamedTuple):
    genome: Genome
    seed: int


class Brood:
    """A generation's `trials`, in pairs on one seed. It can be judged after any pair."""

    def __init__(self, line: Line, pairs: int, seed: int) -> None:
        self._line = line
        chance = np.random.default_rng([seed, line.generation])
        first_test = line.generation % TEST_PERIOD  # so that a brood of one pair does both jobs
        tests = range(first_test, pairs, TEST_PERIOD) if line.challenger != line.champion else ()
        others = [pair for pair in range(pairs) if pair not in tests]
        self._mutations = dict(zip(others, strategy.mutations(line.parent, len(others), chance)))
        self.trials: list[Trial] = []
        for pair, trial_seed in enumerate(chance.integers(SEEDS, size=pairs).tolist()):
            genomes = line.challenger, line.champion
            if pair in self._mutations:
                genomes = strategy.mirrored(line.parent, self._mutations[pair])
            self.trials += [Trial(genome, trial_seed) for genome in genomes]

    def findings(self, margins: list[float], model: str, half: Half) -> Findings:
        """`margins` are those of the first trials."""
        tests, tried, children = [], [], []
        for pair, (first, second) in enumerate(zip(margins[::2], margins[1::2])):
            if pair in self._mutations:
                tried.append((self._mutations[pair], first - second))
                children += [2 * pair, 2 * pair + 1]
            else:
                tests.append((first, second))
        return Findings(
            model=model,
            champion=self._line.champion,
            challenger=self._line.challenger,
            tests=tuple(tests),
            children=tuple(Candidate(self.trials[at].genome, margins[at]) for at in children),
            gradient=strategy.gradient(tried),
            half=half,
        )
