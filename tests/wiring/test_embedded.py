import numpy as np
import pytest

from touchline.agents.actor import player
from touchline.agents.actor.messages import NewGenome
from touchline.agents.policy.genes import GENES
from touchline.agents.policy.policy import playbook_of
from touchline.arena.setup import MATCH_SETTINGS
from touchline.learning.store.policies import load_policy
from touchline.matches.fast import FastMatch
from touchline.runtime.actors.replay import Rerun
from touchline.runtime.actors.supervisor import Ending
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.protocol.client.handshake import Parameters, Post, Welcome
from touchline.testing.bad_network import play_on_bad_network
from touchline.trainer.scenes import BallPlace, PlayerPlace, Scene


@pytest.mark.parametrize("seed", [1, 2])
def test_without_learning_the_actors_play_the_fast_loops_match(play, knowledge, seed):
    warm_up([FastMatch.__module__])
    book, settings = playbook_of(knowledge.policy), {**MATCH_SETTINGS, "server::half_time": 60}
    fast, match = FastMatch([book, book], seed, settings).finish(), play(seed, half_seconds=60)
    report = match.session.report()
    assert (match.result.digest, report.goals, report.cycles) == (fast.digest, fast.goals, 1200)
    assert (report.ending, report.dropped_datagrams, report.server_complaints) == ("over", 0, {})


def test_the_learner_updates_every_players_table_and_swaps_the_generation(play, knowledge):
    session = play(3, learns=True, half_seconds=60).session
    report, learned = session.report(), session.knowledge
    assert (report.generation_swaps, learned.lines["Right"].generation) == (1, 2)
    assert report.q_updates == learned.history[0].q_updates > 0
    shipped = load_policy("default").duel_q
    assert not np.array_equal(learned.policy.duel_q, shipped)
    for actor in session.actors[:11]:
        assert np.array_equal(actor.playbooks[0].duel_q, learned.policy.duel_q.ravel())
    assert np.array_equal(session.actors[11].playbooks[0].duel_q, shipped.ravel())
    assert np.array_equal(knowledge.policy.duel_q, shipped)


def test_a_genome_that_comes_late_waits_for_the_next_stoppage(knowledge):
    books, genome = playbook_of(knowledge.policy), tuple(gene.high for gene in GENES)
    welcome = Welcome(Post.PLAYER, "A", LEFT, 9, "play_on")
    actor = Rerun(player.Player("nine", welcome, Parameters().rules, books, learns=True)).actor
    actor.on_message(NewGenome(40, 1, genome, True, ""))
    assert actor.playbooks[0].evaluators.tobytes() == books[0].evaluators.tobytes()
    actor.on_datagrams(b"(hear 50 referee kick_in_r)")
    assert actor.playbooks[0].evaluators.tobytes() == np.array(genome[:84]).tobytes()


def test_a_restarted_player_knows_the_mode_and_his_type_and_plays_on(play, monkeypatch):
    think, types = player.think, []

    def think_or_crash(minds, index, books):
        world, time = minds[0].world, minds[0].percept.body.time
        if (world.game.side, world.me.slot, time) == (LEFT, 6, 40):
            types.append(world.me.type_id)
            raise IndexError
        think(minds, index, books)

    monkeypatch.setattr(player, "think", think_or_crash)
    session = play(1, half_seconds=5).session
    (crash,), world = session.report().crashes, session.actors[6].minds[0].world
    assert (crash.actor, crash.cycle, session.report().ending) == ("left-7", 40, Ending.OVER)
    assert (world.game.time, [world.me.type_id]) == (100, types)
    assert 0 < world.game.tick < session.actors[5].minds[0].world.game.tick


def test_the_trainer_sets_each_scene_once_and_tells_how_it_ended(play):
    keeper_away = (PlayerPlace(RIGHT, 1, 30, 30),)
    scenes = (
        Scene(BallPlace(50, 0, vx=2), keeper_away),
        Scene(BallPlace(0, 0), cycles=5),
        Scene(BallPlace(30, 33, vy=2)),
        Scene(BallPlace(51, -33), mode="corner_kick_l", cycles=3),
    )
    report = play(1, scenes=scenes, half_seconds=300).session.report()
    outcomes = [(episode.outcome, episode.cycles) for episode in report.episodes]
    assert outcomes[:2] == [("goal_l", 2), ("timeout", 5)]
    assert (outcomes[2][1], outcomes[3:]) == (1, [("timeout", 3)])
    assert (report.goals, report.server_complaints) == ((1, 0), {})


@pytest.mark.parametrize("seed", range(3))
async def test_the_team_plays_on_through_a_bad_network(autojump_clock, tmp_path, seed):
    report, faults = await play_on_bad_network(seed, tmp_path / "r", half_seconds=10)
    assert faults["lost"] == pytest.approx(0.1 * faults["sent"], rel=0.1)
    assert min(faults["delayed"], faults["duplicated"], report.dropped_datagrams) > 0


async def test_a_failure_on_a_bad_network_names_its_seed(autojump_clock, tmp_path, monkeypatch):
    monkeypatch.setattr(player, "write_orders", lambda *_: 0)
    with pytest.raises(AssertionError, match=r"seed 77: .*players acted in only 0%"):
        await play_on_bad_network(77, tmp_path / "r", half_seconds=3)
