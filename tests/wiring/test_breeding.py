"""The breeder among the other actors, and seasons."""

import json
import math
from pathlib import Path

import attrs
import msgpack
import pytest

from touchline.agents.actor.messages import NewGenome
from touchline.agents.actor.player import Player
from touchline.agents.policy.genes import GENES
from touchline.agents.policy.policy import playbook_of
from touchline.cli.app import run
from touchline.coach.breeder import Breeder, Brief
from touchline.coach.messages import HalfEnded, Scouted
from touchline.coach.sparring import TRIAL_CYCLES, Auditions, Margins, Sparring
from touchline.learning.evolution.lines import Line
from touchline.learning.store.store import read_store
from touchline.runtime.actors.actor import Event, feed
from touchline.runtime.actors.replay import Rerun
from touchline.runtime.game.pitch import LEFT
from touchline.runtime.protocol.client.handshake import Parameters, Post, Welcome
from touchline.wiring.keeping import Learning
from touchline.wiring.season import Season

BETTER = tuple(gene.high for gene in GENES)


@pytest.fixture
def promising(knowledge, monkeypatch):
    """Knowledge of "Right" with a challenger that wins every made-up trial."""
    genes = knowledge.policy.team.genes

    def trials(_self, generation, _model, trials):
        return Margins(generation, tuple(3.0 * (trial.genome != genes) for trial in trials))

    monkeypatch.setattr(Sparring, "play", trials)
    monkeypatch.setattr(Sparring, "audition", lambda *_: Auditions({"deep": (0.0,) * 6}))
    return attrs.evolve(knowledge, lines={"Right": Line.founded(genes, BETTER)})


def test_a_proven_challenger_takes_the_field_at_half_time(play, promising):
    session = play(1, learns=True, left=promising, half_seconds=25, budget=1000).session
    report = session.report()
    assert [news.champion_changed for news in report.generations] == [True, False]
    assert (report.generation_swaps, report.champion_changes, report.crashes) == (1, 1, [])
    for actor in session.actors[:11]:
        assert tuple(actor.playbooks["evaluators"].copy().view(float).ravel()) == BETTER[:84]
    assert session.knowledge.policy.team.genes == BETTER


def test_the_champion_against_the_team_that_the_server_names_plays(play, knowledge):
    known = attrs.evolve(knowledge, lines={"Right": Line.founded(BETTER, BETTER)})
    plain, swapped = (
        play(1, learns=True, left=each, half_seconds=2).session for each in (knowledge, known)
    )
    assert (plain.report().generation_swaps, swapped.report().generation_swaps) == (1, 2)
    assert swapped.knowledge.lines["Right"].generation == 2


class Desk:
    """An outbox whose job ends only when the test says so."""

    def __init__(self, actor):
        self.actor, self.published, self.job, actor.outbox = actor, [], None, self
        self.publish = self.published.append

    @property
    def job_is_running(self):
        return self.job is not None

    def start_job(self, job):
        self.job = job

    def work(self, jobs=math.inf):
        while self.job and (jobs := jobs - 1) >= 0:
            job, self.job = self.job, None
            self.actor.on_job(job())


def first_half(knowledge, jobs_by_the_whistle, *, patient):
    desk = Desk(Breeder("breeder", knowledge, Brief("Right", 100 * TRIAL_CYCLES, patient, 1)))
    desk.actor.on_message(Scouted(600, (1.0,) * 6))
    desk.work(jobs_by_the_whistle)
    assert not desk.actor.holds_clock
    desk.actor.on_message(HalfEnded(3000, 3000, 0.5, (2.0,) * 6, False))
    return desk


def test_embedded_the_generation_does_not_depend_on_how_far_the_trials_had_come(promising):
    early, late = (first_half(promising, jobs, patient=True) for jobs in (math.inf, 0))
    assert (late.actor.holds_clock, late.published) == (True, [])
    late.work()
    assert (late.published, late.actor.findings) == (early.published, early.actor.findings)
    assert late.published[0].champion_changed


def test_on_the_wire_the_generation_comes_at_the_whistle_with_the_trials_so_far(promising):
    desk = first_half(promising, 3, patient=False)
    (news,), (found,) = desk.published, desk.actor.findings
    assert (news.generation, news.champion_changed, len(found.children)) == (1, False, 2)
    desk.work(1)  # the job that the whistle overtook belongs to no generation
    desk.actor.on_message(HalfEnded(6000, 3000, 0.5, (), True))
    assert desk.actor.findings[1].tests == desk.actor.findings[1].children == ()


def test_the_coach_tells_the_sparring_teams_apart(knowledge):
    sparring, genes = Sparring(knowledge.policy, 1), knowledge.policy.team.genes
    known, seen = sparring.audition(genes, 1), sparring.audition(genes, 2)
    for name in ("deep", "wings"):
        assert known.most_like(seen.styles[name]) == name


@pytest.mark.parametrize("genome", [BETTER[1:], (math.nan, *BETTER[1:]), (5.1, *BETTER[1:]), "x"])
def test_a_player_keeps_his_policy_when_a_message_is_invalid(knowledge, genome):
    books, welcome = playbook_of(knowledge.policy), Welcome(Post.PLAYER, "A", LEFT, 9, "kick_in_l")
    actor = Rerun(Player("nine", welcome, Parameters().rules, books, learns=True)).actor
    fields = attrs.asdict(NewGenome(1, 1, BETTER, True, "")) | {"genome": genome}
    feed(actor, Event.MESSAGE, msgpack.packb(("NewGenome", fields)))
    cells = {"cycle": 1, "updates": 2, "cells": [0, 1], "values": [1.0, math.inf]}
    feed(actor, Event.MESSAGE, msgpack.packb(("QValues", cells)))
    assert actor.rejected_messages == 2
    for field in ("evaluators", "duel_q"):
        assert actor.playbooks[field].tobytes() == books[field].tobytes()


@pytest.mark.usefixtures("knowledge")
def test_seasons_go_on_in_one_store(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    words = ["season", "Deep", "--store=s", "--half-time=2", "--budget=0", "--json"]
    assert run([*words, "--matches=2", "--seed=1"]) == run([*words, "--matches=1"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert [match["seed"] for match in first["matches"]] == [1, 2]
    assert (first["games"], first["invalid"], second["matches"][0]["generation"]) == (2, 0, 6)
    assert len(Path(second["curves"]).read_text().splitlines()) == 1 + 3
    assert list(read_store(Path("s")).lines) == ["deep"]


@pytest.mark.usefixtures("knowledge")
def test_a_season_ends_when_a_function_crashes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("def striker(world): return 1 / 0")
    Path("mine.toml").write_text('version = 1\npython.centre_forward = "mine.py:striker"')
    assert run(["season", "deep", "--policy=mine.toml", "--half-time=2", "--budget=0"]) == 3
    assert "so the season ends here" in capsys.readouterr().err


@pytest.mark.usefixtures("knowledge")
def test_a_season_keeps_its_team_whatever_the_file_becomes(tmp_path):
    (file := tmp_path / "mine.toml").write_text("version = 1\ntactics.learned_duel = true")
    learning = Learning(store=tmp_path / "s", opponent="deep", budget=0)
    season = Season(str(file), learning, None, 2, tmp_path, print)
    file.write_text("half saved")
    assert season.play(1, "left").invalid is None
    assert read_store(learning.store).policy.team.tactics["learned_duel"]
