import numpy as np
import pytest

from touchline.agents.policy.genes import GENES
from touchline.learning.evolution.genetic import GeneticAlgorithm, GeneticSettings
from touchline.learning.evolution.search import match_fitness
from touchline.learning.tabular.qlearning import QSettings, q_update

LOW, HIGH, STEP = np.array([(gene.low, gene.high, gene.step) for gene in GENES]).T


def nearness_to_the_top(genome):
    return float(np.mean((np.array(genome) - LOW) / (HIGH - LOW)))


def evolve(search, generations):
    for _ in range(generations):
        genomes = search.ask()
        search.tell(genomes, [nearness_to_the_top(genome) for genome in genomes])
    return search


def test_q_learning_finds_the_discounted_values_of_a_corridor():
    table = np.zeros((3, 2))
    for _ in range(400):
        for state in range(3):
            q_update(table, state, 0, 0.0, state, False, QSettings())
            q_update(
                table, state, 1, 100.0 * (state == 2), (state + 1) % 3, state == 2, QSettings()
            )
    assert table == pytest.approx(np.array([[72.9, 81], [81, 90], [90, 100]]), abs=0.01)


def test_the_first_generation_is_the_founder_and_fifteen_random_genomes():
    founder = tuple(LOW.tolist())
    genomes = GeneticAlgorithm(GENES, GeneticSettings(), 1, founders=[founder]).ask()
    assert (genomes[0], len(set(genomes))) == (founder, 16)


def test_evolution_climbs_and_keeps_to_the_genes_steps():
    search = evolve(GeneticAlgorithm(GENES, GeneticSettings(), 1), 1)
    first = search.state.population[0].fitness
    evolve(search, 29)
    assert (search.state.generation, len(search.state.population)) == (30, 16)
    assert search.state.population[-1].fitness > first + 0.1
    children = np.array(search.ask())
    assert ((children >= LOW) & (children <= HIGH)).all()
    assert (children - LOW) / STEP == pytest.approx(np.rint((children - LOW) / STEP))


def test_a_search_resumes_exactly_from_its_state_and_seed():
    whole = evolve(GeneticAlgorithm(GENES, GeneticSettings(), 7), 4)
    half = evolve(GeneticAlgorithm(GENES, GeneticSettings(), 7), 2)
    assert evolve(GeneticAlgorithm(GENES, GeneticSettings(), 7, half.state), 2).state == whole.state
    assert evolve(GeneticAlgorithm(GENES, GeneticSettings(), 8, half.state), 2).state != whole.state


def test_results_of_one_genome_are_averaged():
    search, genome = GeneticAlgorithm(GENES, GeneticSettings(), 1), tuple(LOW.tolist())
    for goals in ((2, 0), (1, 1), (0, 5)):
        search.tell([genome], [match_fitness(*goals)])
    (candidate,) = search.state.population
    assert (candidate.trials, candidate.fitness) == (3, pytest.approx((3.02 + 1 - 0.05) / 3))
