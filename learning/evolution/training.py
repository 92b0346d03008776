"""Evolving a team offline, by matches on a pool of workers.

A run is a function of its plan and its results. So it needs no checkpoint: to resume, it starts
again and takes from its ledger each result that it would otherwise have to play for.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

import attrs

from touchline.agents.policy.genes import EVALUATOR_GENES, GENES, Gene
from touchline.learning.evolution.final import blends, final_rounds
from touchline.learning.evolution.genetic import GeneticAlgorithm, GeneticSettings
from touchline.learning.evolution.schedules import SCHEDULES, Round, Sample, fitnesses, mean_or_zero
from touchline.learning.evolution.search import Genome, Search, Space
from touchline.learning.evolution.strategy import EvolutionStrategy
from touchline.learning.evolution.swarm import ParticleSwarm, SwarmSettings
from touchline.matches.fixtures import Fixture, Team, this_build
from touchline.matches.pools.pool import Pool, play_all
from touchline.matches.series.ledger import Ledger, read_results
from touchline.matches.series.plan import Entrant, Result, differs_by, result_of, seated
from touchline.matches.series.statistics import Estimate, estimate_mean
from touchline.runtime.jit.sources import source_digest

SEEDS = 2**31
VERDICT_FACTOR = 5  # the last measurement has this many times the games of the others


@attrs.frozen
class Method:
    genes: Sequence[Gene]  # the first of the genome, which it searches
    start: Callable[[int, int, Genome], Search]  # from the population, the seed and the founder
    check_period: int = 5  # generations between measurements of the champion on fresh seeds
    has_final: bool = False


METHODS = {
    "ga": Method(
        EVALUATOR_GENES,
        lambda size, seed, first: GeneticAlgorithm(
            EVALUATOR_GENES, GeneticSettings(size), seed, [first]
        ),
        has_final=True,
    ),
    "pso": Method(
        EVALUATOR_GENES,
        lambda size, seed, first: ParticleSwarm(
            EVALUATOR_GENES, SwarmSettings(size), seed, [first]
        ),
    ),
    "es": Method(GENES, EvolutionStrategy, check_period=30),
}


@attrs.frozen
class TrainingPlan:
    """Two equal plans are the same run. The number of generations is no part of it."""

    KIND: ClassVar[str] = "training"

    method: str = attrs.field(metadata=differs_by("another method"))
    schedule: str = attrs.field(metadata=differs_by("another --schedule"))
    team: Entrant = attrs.field(metadata=differs_by("another --team"))
    opponents: tuple[Entrant, ...] = attrs.field(metadata=differs_by("other opponents"))
    population: int = attrs.field(metadata=differs_by("another --population"))
    games: int = attrs.field(metadata=differs_by("another --games"))
    seed: int = attrs.field(metadata=differs_by("another seed"))
    half_time: int | None = attrs.field(metadata=differs_by("another --half-time"))
    server: str | None = attrs.field(metadata=differs_by("another --server"))
    build: str = attrs.field(
        factory=lambda: f"{this_build()}-{source_digest(__name__)}",
        metadata=differs_by("another build of Touchline"),
    )

    @property
    def rounds(self) -> list[Round]:
        return SCHEDULES[self.schedule].rounds(self.population, self.games)

    @property
    def final_rounds(self) -> list[Round]:
        return final_rounds(self.games) if METHODS[self.method].has_final else []

    def search_matches(self, generations: int) -> int:
        return self._matches_in(self.rounds) * (generations + 1)

    def most_matches(self, generations: int) -> int:
        """With the final and those on fresh seeds, of which there are fewer if a champion stays."""
        checks = self.games * (
            generations // METHODS[self.method].check_period + 2 * VERDICT_FACTOR + 1
        )
        final = self._matches_in(self.final_rounds)
        return self.search_matches(generations) + final + checks * len(self.opponents)

    def _matches_in(self, rounds: Sequence[Round]) -> int:
        games = sum(each.games * (each.leaders or self.population) for each in rounds)
        return games * len(self.opponents)


@attrs.frozen
class Generation:
    """`best` and `mean` are fitnesses in the matches that chose the survivors, so they flatter.

    A strategy's parent plays none, so there they are his children's.
    """

    number: int
    matches: int  # of the search so far, and in the end of the final
    champion: Genome
    best: float
    mean: float
    fresh: Estimate  # the champion's fitness on fresh seeds; empty between measurements


@attrs.frozen
class Verdict:
    """Fitness on fresh seeds. The gain is paired by seed."""

    games: int
    champion: Estimate
    founder: Estimate
    gain: Estimate


class Training:
    def __init__(
        self,
        plan: TrainingPlan,
        founder: Genome,
        team_of: Callable[[Genome], Team],
        opponents: Sequence[Team],
        ledger: Ledger,
        pool: Pool,
        on_result: Callable[[Result], None] = lambda _: None,
    ) -> None:
        """`on_result` is called for each match that is really played."""
        self._plan, self._method = plan, METHODS[plan.method]
        self._founder = founder[: len(self._method.genes)]
        self._team_of, self._opponents = team_of, opponents
        self._ledger, self._pool, self._on_result = ledger, pool, on_result
        self._search = self._method.start(plan.population, plan.seed, self._founder)
        self._stored = {(each.contender, each.seed): each for each in read_results(ledger.folder)}
        self._numbers: dict[Genome, int] = {}  # of the contenders, in the order of their births
        self._evidence: dict[Genome, list[Result]] = defaultdict(list)
        self._next_game = self._matches = 0
        self._champion = self._founder

    def generations(self, last: int) -> Iterator[Generation]:
        """The founding generation, which is number 0, and those up to `last`."""
        for number in range(last + 1):
            children, survivors = self._run_generation(), self._search.survivors
            tried = [each for each in survivors if self._evidence[each]] or children
            scores = [mean_or_zero(fitnesses(self._evidence[genome])) for genome in tried]
            self._champion, fresh = survivors[0], Estimate()
            if number == last and self._method.has_final:
                self._champion = self._run_final(number, children)
            if number % self._method.check_period == 0 or number == last:
                fresh = estimate_mean(fitnesses(self._measure(self._champion, self._plan.games)))
            best, mean = scores[0] if tried is not children else max(scores), mean_or_zero(scores)
            yield Generation(number, self._matches, self._champion, best, mean, fresh)

    def verdict(self) -> Verdict:
        games = self._plan.games * VERDICT_FACTOR
        both = (self._measure(each, games) for each in (self._champion, self._founder))
        pairs = [pair for pair in zip(*both) if all(result.goals for result in pair)]
        champion, founder = (fitnesses([pair[which] for pair in pairs]) for which in (0, 1))
        gains = [ours - theirs for ours, theirs in zip(champion, founder)]
        return Verdict(len(pairs), *map(estimate_mean, (champion, founder, gains)))

    def _run_generation(self) -> list[Genome]:
        """Returns its children."""
        schedule, children = SCHEDULES[self._plan.schedule], self._search.ask()
        field = {genome: self._evidence[genome] for genome in (*self._search.survivors, *children)}
        scores: dict[Genome, float] = {}
        for games, leaders in self._plan.rounds:
            ranking = sorted(scores, key=lambda genome: -scores[genome])
            players = ranking[:leaders] if leaders else [*dict.fromkeys(children)]
            self._play_round(players, games, field)
            scores = schedule.scores(field, children)
        self._search.tell([*scores], [*scores.values()])
        return children

    def _run_final(self, generation: int, children: Sequence[Genome]) -> Genome:
        """Returns its winner. Earlier matches do not count, since they chose the finalists."""
        survivors = self._search.survivors
        blended = blends(Space(self._method.genes), survivors, children, self._evidence)
        # Below 0, so that the children of a run that is extended do not inherit these results.
        for number, genome in enumerate(blended, start=generation * len(blended) + 1):
            self._numbers.setdefault(genome, -number)
        field: dict[Genome, list[Result]] = {
            genome: [] for genome in (self._founder, survivors[0], *blended)
        }
        ranking = [*field]
        for games, leaders in self._plan.final_rounds:
            self._play_round(ranking[:leaders], games, field)
            scores = Sample().scores(field, ranking[:leaders])
            ranking = sorted(scores, key=scores.__getitem__, reverse=True)
        return ranking[0]

    def _play_round(
        self, players: Sequence[Genome], games: int, evidence: dict[Genome, list[Result]]
    ) -> None:
        """On seeds that no round has used. Adds the valid results to `evidence`."""
        first, self._next_game = self._next_game, self._next_game + games
        for genome, results in zip(players, self._play(players, range(first, first + games))):
            evidence[genome] += [result for result in results if result.goals]
            self._matches += len(results)

    def _measure(self, genome: Genome, games: int) -> list[Result]:
        """The search counts its games up from 0, so it never sees these."""
        return self._play([genome], range(-games, 0))[0]

    def _play(self, genomes: Sequence[Genome], games: range) -> list[list[Result]]:
        """Each genome's results in `games` against every opponent, on the same seeds and sides."""
        plan, count = self._plan, len(self._opponents)
        for genome in genomes:
            self._numbers.setdefault(genome, len(self._numbers))
        meetings = {
            (plan.seed + game * count + place) % SEEDS: (
                team,
                ("left", "right")[(game + place) % 2],
            )
            for game in games
            for place, team in enumerate(self._opponents)
        }

        def missing() -> Iterator[tuple[tuple[int, int, str], Fixture]]:
            for genome in genomes:
                number, team = self._numbers[genome], None
                for seed, (opponent, side) in meetings.items():
                    if (number, seed) not in self._stored:
                        team = team or self._team_of(genome)
                        left, right = seated(team, opponent, side)
                        fixture = Fixture(left, right, seed, plan.half_time, plan.server)
                        yield (number, seed, side), fixture

        for key, outcome in play_all(self._pool, missing()):
            # The logs of thousands of matches on a server would fill a disk.
            logs = outcome.files if outcome.invalid else {}
            self._stored[key[:2]] = result = self._ledger.add(result_of(*key, outcome), logs)
            self._on_result(result)
        return [[self._stored[self._numbers[each], seed] for seed in meetings] for each in genomes]
