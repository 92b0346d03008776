import math
import os

import msgpack
import numpy as np
import pytest

from touchline.agents.policy.genes import GENES
from touchline.learning.evolution.genetic import Candidate, Evolution
from touchline.learning.store.documents import save_document
from touchline.learning.store.knowledge import Knowledge, converter
from touchline.learning.store.policies import load_policy, save_policy
from touchline.learning.store.store import STORE_FILE, holding_store, read_store, write_store
from touchline.runtime.errors import UserError

GENOME = tuple(gene.high for gene in GENES)


@pytest.fixture(scope="module")
def knowledge():
    start = Knowledge(load_policy("default"))
    table = np.arange(start.policy.lane_q.size).reshape(start.policy.lane_q.shape) / 3
    return start.after_match(table, 40, Evolution(2, (Candidate(GENOME, 3.01),)))


def test_a_store_and_a_policy_file_come_back_the_same(tmp_path, knowledge):
    assert read_store(tmp_path) is None
    write_store(tmp_path, knowledge)
    save_policy(tmp_path / "best.policy", knowledge.policy)
    assert read_store(tmp_path) == knowledge
    assert load_policy(tmp_path) == load_policy(tmp_path / "best.policy") == knowledge.policy
    assert (knowledge.policy.team.genes, knowledge.q_updates, knowledge.matches) == (GENOME, 40, 1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda stored: stored[:-9], "damaged"),
        (lambda stored: stored[:999] + b"?" + stored[1000:], "wrong checksum"),
        (lambda _: msgpack.packb(["touchline store", 2, {}]), "version 2"),
        (lambda _: b"PK\3\4", "not a Touchline store"),
    ],
)
def test_a_bad_store_is_refused_by_name(tmp_path, knowledge, spoil, cause):
    write_store(tmp_path, knowledge)
    (tmp_path / STORE_FILE).write_bytes(spoil((tmp_path / STORE_FILE).read_bytes()))
    with pytest.raises(UserError, match=f"{STORE_FILE}.*{cause}"):
        read_store(tmp_path)


def test_a_policy_that_holds_nan_is_refused(tmp_path, knowledge):
    plain = converter.unstructure(knowledge.policy)
    plain["lane_q"] = np.full(knowledge.policy.lane_q.shape, math.nan).tobytes()
    save_document(tmp_path / "p", "policy", plain)
    with pytest.raises(UserError, match="finite"):
        load_policy(tmp_path / "p")


def test_a_full_disk_keeps_the_last_good_store(tmp_path, knowledge, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    write_store(tmp_path, knowledge)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match="No space left"):
        write_store(tmp_path, Knowledge(knowledge.policy))
    assert (read_store(tmp_path), os.listdir(tmp_path)) == (knowledge, [STORE_FILE])


def test_two_runs_cannot_learn_in_one_store_at_once(tmp_path):
    with holding_store(tmp_path), pytest.raises(UserError, match="another run"):
        holding_store(tmp_path).__enter__()
    with holding_store(tmp_path):
        pass
