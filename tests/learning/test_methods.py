import numpy as np
import pytest

from touchline.agents.policy.genes import EVALUATOR_GENES as GENES
from touchline.agents.policy.policy import empty_table
from touchline.learning.evolution.genetic import GeneticAlgorithm, GeneticSettings
from touchline.learning.evolution.search import match_fitness
from touchline.learning.evolution.swarm import ParticleSwarm, SwarmSettings
from touchline.learning.tabular.duels import learn_step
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


def test_a_cell_of_the_duel_table_averages_its_noisy_rewards():
    table = empty_table()
    for reward in np.random.default_rng(0).normal(0.05, 0.1, 2000):
        changed = learn_step(table, 3, 2, reward, 0, True)
    assert table.flat[list(changed)] == pytest.approx([0.05, 2000], abs=0.005)
    assert np.count_nonzero(table) == 2


def test_the_first_generation_is_the_founder_and_fifteen_random_genomes():
    founder = tuple(LOW.tolist())
    genomes = GeneticAlgorithm(GENES, GeneticSettings(), 1, founders=[founder]).ask()
    assert (genomes[0], len(set(genomes))) == (founder, 16)


SEARCHES = [(GeneticAlgorithm, GeneticSettings()), (ParticleSwarm, SwarmSettings())]


@pytest.mark.parametrize(("kind", "settings"), SEARCHES)
def test_a_search_climbs_and_keeps_to_the_genes_steps(kind, settings):
    search = evolve(kind(GENES, settings, 1), 1)
    first = nearness_to_the_top(search.survivors[0])
    evolve(search, 29)
    assert nearness_to_the_top(search.survivors[-1]) > first + 0.1
    assert search.ask() == search.ask()
    children = np.array(search.ask())
    assert ((children >= LOW) & (children <= HIGH)).all()
    assert (children - LOW) / STEP == pytest.approx(np.rint((children - LOW) / STEP))


@pytest.mark.parametrize(("kind", "settings"), SEARCHES)
def test_a_survivor_that_is_tried_again_takes_his_revised_fitness(kind, settings):
    search = evolve(kind(GENES, settings, 1), 1)
    lucky, second, *_ = search.survivors
    search.tell([*search.ask(), lucky], [0.0] * 16 + [0.1])
    assert (search.survivors[0], search.survivors[-1]) == (second, lucky)


def test_fitness_is_points_and_a_hundredth_of_the_goal_difference():
    assert [match_fitness(*goals) for goals in ((2, 0), (1, 1), (0, 5))] == [3.02, 1, -0.05]
