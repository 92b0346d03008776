"""Live evolution, on made-up landscapes with as much noise as real trials have."""

import attrs
import numpy as np
import pytest

from touchline.agents.policy.genes import GENES
from touchline.agents.policy.team_files import load_team
from touchline.learning.evolution.evidence import Evidence
from touchline.learning.evolution.lines import Brood, Half, Line

START = load_team("hand-set").genes
SPACE_GENES = np.array([gene.key == "pass_space" for gene in GENES])
NOISE = 1.5  # goals a match, in one trial


def skill(genome):
    return -0.4 * float(np.mean((np.array(genome)[SPACE_GENES] - 2.0) ** 2))


def generation(line, margin_of, pairs=32, played=None):
    brood = Brood(line, pairs, seed=1)
    margins = [margin_of(trial.genome) for trial in brood.trials]
    half = Half(margin_of(line.champion) if played is None else played, 1.0)
    return line.after(brood.findings(margins, "deep", half))


def test_noisy_trials_add_up_to_a_better_champion():
    line, chance = Line.founded(START, START), np.random.default_rng(0)
    for _ in range(40):
        line = generation(line, lambda genome: skill(genome) + chance.normal(0, NOISE))
    assert line.generation == 40
    assert skill(START) < -1.0 < -0.4 < skill(line.champion)
    assert 1 < len(line.lineage) < 10


def test_a_worse_challenger_stays_off_the_field_though_the_generations_advance():
    line, chance = Line.founded(START, START), np.random.default_rng(0)
    for _ in range(30):
        line = generation(line, lambda genome: 0.5 * (genome == START) + chance.normal(0, NOISE))
    assert (line.generation, line.champion) == (30, START)
    assert line.lead.mean == pytest.approx(-0.5, abs=0.3)
    assert line.standing.startswith("the champion stays")


def test_a_few_lucky_trials_are_not_enough_but_evidence_accumulates():
    line = Line.founded(START, tuple(gene.high for gene in GENES))
    reigns = []
    for _ in range(5):
        line = generation(line, lambda genome: 9.0 * (genome != START), pairs=9)
        reigns.append(len(line.lineage))
    assert (reigns[:3], reigns[-1]) == ([1, 1, 1], 2)


def test_a_real_half_counts_only_by_how_it_differs_from_the_opponents_usual():
    line = Line.founded(START, tuple(gene.high for gene in GENES))
    for _ in range(5):
        line = generation(line, lambda _: 0.0, pairs=3, played=10.0)
    assert line.lead.mean == pytest.approx(0.0)
    worse, better = (generation(line, lambda _: 0.0, 3, played) for played in (4.0, 16.0))
    assert worse.lead.mean == pytest.approx(-better.lead.mean)
    assert worse.lead.mean > 0.2


def test_with_one_pair_a_half_a_line_still_breeds_and_tests():
    line = Line.founded(START, tuple(gene.high for gene in GENES))
    for _ in range(6):
        line = generation(line, skill, pairs=1)
    assert (line.pairs, round(line.lead.weight)) == (4, 2)


def test_a_brood_that_is_cut_short_counts_its_whole_pairs():
    line = attrs.evolve(Line.founded(START, START), parent=tuple(gene.high for gene in GENES))
    found = Brood(line, 32, seed=1).findings([1.0, 2.0, 3.0, 4.0, 5.0], "deep", Half(0.0, 1.0))
    assert (found.tests, [child.margin for child in found.children]) == (((1.0, 2.0),), [3.0, 4.0])


def test_evidence_gives_the_mean_and_its_error():
    evidence = Evidence().plus([3.0, -1.0] * 20)
    assert (evidence.mean, evidence.error) == pytest.approx((1.0, 2 / 40**0.5), rel=0.05)
