import json
import math
import os
from concurrent.futures import ThreadPoolExecutor

import attrs
import msgpack
import numpy as np
import pytest

from touchline.agents.policy.genes import GENES, ROLE_GENES, nudged
from touchline.cli.app import run
from touchline.learning.evolution.lines import Findings, Half
from touchline.learning.store import store
from touchline.learning.store.documents import save_document
from touchline.learning.store.history import Played
from touchline.learning.store.knowledge import Knowledge, Outing, converter
from touchline.learning.store.policies import load_policy, opponent_label, save_policy
from touchline.learning.store.store import (
    STORE_FILE,
    add_to_store,
    change_policy,
    create_store,
    read_revision,
    read_store,
)
from touchline.learning.tabular.duels import learn_step
from touchline.runtime.errors import UserError
from touchline.wiring.keeping import Learning, lineup_of

GENOME = tuple(gene.high for gene in GENES)


@pytest.fixture(scope="module")
def start():
    return Knowledge(load_policy("default"))


def outing(start, opponent="deep", cell=0, winner=None):
    """It changes one cell of the table, and crowns `winner` if there is one."""
    table, champion = start.policy.duel_q.copy(), start.line_against(opponent).champion
    table.flat[cell] = -7.0
    tests, step = ((3.0, 0.0),) * 20 if winner else (), (-0.01,) * len(GENES)
    found = Findings("deep", champion, winner or champion, tests, (), step, Half(0.5, 1.0))
    return Outing(Played(opponent, cell, (2, 1), 6000, True, 40, 0), start.policy, table, (found,))


@pytest.fixture(scope="module")
def knowledge(start):
    return start.after(outing(start, winner=GENOME))


def test_a_store_and_a_policy_file_come_back_the_same(tmp_path, knowledge):
    assert read_store(tmp_path) is None
    create_store(tmp_path, knowledge)
    save_policy(tmp_path / "best.policy", knowledge.policy)
    assert read_store(tmp_path) == knowledge
    assert load_policy(tmp_path) == load_policy(tmp_path / "best.policy") == knowledge.policy
    assert (knowledge.policy.team.genes, knowledge.matches[0].champion_changes) == (GENOME, 1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda stored: stored[:-9], "damaged"),
        (lambda stored: stored[:999] + b"?" + stored[1000:], "wrong checksum"),
        (lambda _: msgpack.packb(["touchline store", 2, {}]), "version 2"),
        (lambda _: b"PK\3\4", "not a Touchline store"),
    ],
)
def test_a_bad_store_is_refused_by_name_and_left_alone(tmp_path, knowledge, spoil, cause):
    create_store(tmp_path, knowledge)
    (tmp_path / STORE_FILE).write_bytes(spoilt := spoil((tmp_path / STORE_FILE).read_bytes()))
    with pytest.raises(UserError, match=f"{STORE_FILE}.*{cause}"):
        add_to_store(tmp_path, knowledge, outing(knowledge))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [spoilt]


def test_a_policy_that_holds_nan_is_refused(tmp_path, knowledge):
    plain = converter.unstructure(knowledge.policy)
    plain["duel_q"] = np.full(knowledge.policy.duel_q.shape, math.nan).tobytes()
    save_document(tmp_path / "p", "policy", plain)
    with pytest.raises(UserError, match="finite"):
        load_policy(tmp_path / "p")


@pytest.mark.parametrize("writes_left", [0, 1])
def test_a_full_disk_keeps_the_last_good_store(tmp_path, knowledge, monkeypatch, writes_left):
    space = [True] * writes_left

    def fail(_descriptor):
        if not (space and space.pop()):
            raise OSError(28, "No space left on device")

    create_store(tmp_path, knowledge)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match="No space left"):
        add_to_store(tmp_path, knowledge, outing(knowledge))
    assert (read_store(tmp_path), list(tmp_path.rglob(".*"))) == (knowledge, [])


def test_runs_that_share_a_store_lose_nothing(tmp_path, start):
    outings = [outing(start, ("deep", "wings")[cell % 2], cell) for cell in range(6)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda each: add_to_store(tmp_path, start, each), outings))
    stored = read_store(tmp_path)
    assert sorted(match.seed for match in stored.matches) == list(range(6))
    assert [line.generation for line in stored.lines.values()] == [3, 3]
    assert stored.policy.duel_q.flat[:6].tolist() == [-7.0] * 6


def test_a_challenger_that_beat_a_deposed_champion_is_not_crowned(start, knowledge):
    late = outing(start, winner=tuple(gene.low for gene in GENES))
    assert knowledge.after(late).lines["deep"].champion == GENOME


def test_each_opponent_has_his_champion_and_a_new_one_meets_the_latest(start):
    met = start.after(outing(start, "wings"))
    met = met.after(outing(met, "deep", winner=GENOME))
    champions = [met.policy_against(name).team.genes for name in ("wings", "deep", "new")]
    assert champions == [start.policy.team.genes, GENOME, GENOME]


def test_old_revisions_are_thinned_out(tmp_path, start, monkeypatch):
    monkeypatch.setattr(store, "KEPT_REVISIONS", 3)
    for _ in range(8):
        change_policy(tmp_path, start.policy, lambda it: attrs.evolve(it, duel_q=it.duel_q + 1), "")
    assert sorted(int(path.stem) for path in tmp_path.glob("past/*")) == [0, 3, 5, 6, 7]
    assert read_revision(tmp_path, 3).policy.duel_q == pytest.approx(start.policy.duel_q + 3)
    with pytest.raises(UserError, match="no revision 4"):
        read_revision(tmp_path, 4)


def test_the_commands_show_export_and_roll_back(tmp_path, capsys, monkeypatch):
    def said(*words, code=0):
        assert run(["store", *words]) == code
        return capsys.readouterr()[code // 2]

    monkeypatch.chdir(tmp_path)
    said("new", "s", "--blank", "--seed=1")
    blank = read_store(tmp_path / "s")
    assert not blank.policy.duel_q.any()
    add_to_store(tmp_path / "s", blank, outing(blank, winner=GENOME))
    assert "2:1 against 'deep', seed 0, 40 Q-updates, generation 1, a new" in said("show", "s")
    assert json.loads(said("show", "s", "--json"))["opponents"]["deep"]["champion"] == list(GENOME)

    said("export", "s", "best", "--opponent=DEEP")
    (tmp_path / "first.toml").write_text(said("genes", "best"))
    assert load_policy("first.toml").team.genes[: len(ROLE_GENES)] == GENOME[: len(ROLE_GENES)]
    said("rollback", "s", "0")
    assert load_policy("s") == blank.policy
    said("rollback", "s", "1")
    assert (load_policy("s"), read_store(tmp_path / "s").revision) == (load_policy("best"), 3)

    assert "exists already" in said("export", "s", "best", code=2)
    assert "it has met 'deep'" in said("export", "s", "x", "--opponent=wings", code=2)
    assert "holds a store already" in said("new", "s", code=2)
    assert "another name" in said("new", "pressing", code=2)
    assert "no revision 9" in said("rollback", "s", "9", code=2)
    assert "not a store" in said("rollback", "nowhere", "0", code=2)
    assert not (tmp_path / "nowhere").exists()


def test_visits_that_two_runs_pay_one_cell_all_count(start):
    tables = [start.policy.duel_q.copy() for _ in range(3)]
    for table, rewards in zip(tables, ([1.0] * 5, [3.0] * 20, [1.0] * 5 + [3.0] * 20)):
        for reward in rewards:
            learn_step(table, 0, 1, reward, 0, True)
    first, second = (attrs.evolve(outing(start), table=table) for table in tables[:2])
    assert (start.after(first).policy.duel_q == tables[0]).all()
    assert start.after(first).after(second).policy.duel_q == pytest.approx(tables[2])


def test_a_changed_tactic_or_formation_plays_as_its_file_says(tmp_path, knowledge):
    create_store(tmp_path, knowledge)
    changes = 'tactics.mark_range = 3.0\nformations.defence = "high-line"'
    (tmp_path / "new.toml").write_text(f"version = 1\n{changes}")
    start = lineup_of("us", str(tmp_path / "new.toml"), Learning(True, tmp_path, "deep")).knowledge
    stored = add_to_store(tmp_path, start, outing(start))
    for team in (start.policy.team, stored.policy.team):
        genes = {gene.name: value for gene, value in zip(GENES, team.genes)}
        assert nudged(team.tactics, team.genes)["mark_range"] == 3.0
        assert (genes["side_back.defence_deep"], genes["side_back.attack_deep"]) == (0.0, 10.0)
        assert genes["team.mark_gap"] == 3.0


@pytest.mark.parametrize("spoil", [lambda file: file.write_bytes(b"?"), lambda file: file.unlink()])
def test_a_lost_store_leads_to_its_past_and_leaves_that_alone(tmp_path, start, spoil):
    first = add_to_store(tmp_path, start, outing(start))
    add_to_store(tmp_path, start, outing(first))
    spoil(tmp_path / STORE_FILE)
    with pytest.raises(UserError, match=r"past/1\.msgpack"):
        add_to_store(tmp_path, start, outing(start))
    assert read_revision(tmp_path, 1) == first


def test_an_opponent_has_one_label_however_he_is_spelt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rival").mkdir()
    names = "./rival/", "rival", "Wings", os.fsdecode(b"caf\xe9")
    assert [*map(opponent_label, names)] == ["rival", "rival", "wings", r"caf\xe9"]
    (tmp_path / "Deep").mkdir()
    assert [*map(opponent_label, ("./Deep", "Deep"))] == ["Deep", "deep"]
