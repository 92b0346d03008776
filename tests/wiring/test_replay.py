import itertools

import attrs
import pytest

from touchline.agents.actor import player
from touchline.learning.store.knowledge import Knowledge
from touchline.runtime.actors.actor import Event
from touchline.runtime.errors import UserError
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.recording.entries import read_journals
from touchline.runtime.recording.frames import Recording
from touchline.trainer.scenes import BallPlace, PlayerPlace, Scene
from touchline.wiring.cast import cast_of, header_of
from touchline.wiring.replaying import made_by_other_code, replay

OPEN_GOAL = Scene(
    BallPlace(45, 0), (PlayerPlace(LEFT, 11, 44.4, 0), PlayerPlace(RIGHT, 1, 0, 30)), cycles=40
)


@pytest.fixture(scope="module")
def recorded(play, tmp_path_factory):
    path = tmp_path_factory.mktemp("match") / "match.recording"
    assert play(5, path, learns=True, half_seconds=40).session.report().q_updates > 0
    return path


def turn_the_neck_more(monkeypatch, when):
    """Change the brain: `when(mind)` gives a moment to add, or 0."""
    think = player.think

    def think_and_turn(minds, index, books):
        think(minds, index, books)
        if moment := when(minds[0]):
            order(minds[0].orders, Verb.TURN_NECK, moment, 0.0)

    monkeypatch.setattr(player, "think", think_and_turn)


def commands_by_cycle(path):
    sent, times = {}, {}
    for journal in itertools.chain.from_iterable(read_journals(Recording(path))):
        for event, payload in zip(journal.events, journal.payloads):
            if event == Event.DATAGRAMS and b"(sense_body " in payload:
                times[journal.seat] = int(payload.split(b"(sense_body ")[1].split()[0])
            elif event == Event.SENT and journal.seat in times:
                sent.setdefault(times[journal.seat], {}).setdefault(journal.seat, []).append(
                    payload
                )
    return sent


def test_both_teams_and_the_learner_replay(recorded):
    recording = Recording(recorded)
    verdict = replay(recording)
    assert (verdict.difference, verdict.cycles, len(verdict.actors)) == (None, 800, 27)
    assert verdict.outputs_checked > 24 * 800
    assert verdict.actors[-1].q_updates > 0
    assert not made_by_other_code(recording)


def test_a_changed_threshold_fails_at_the_first_cycle_that_it_affects(play, knowledge, tmp_path):
    team = knowledge.policy.team
    tactics = team.tactics | {"mark_range": team.tactics["mark_range"] / 2}
    changed = Knowledge(attrs.evolve(knowledge.policy, team=attrs.evolve(team, tactics=tactics)))
    play(5, tmp_path / "old", half_seconds=20)
    play(5, tmp_path / "new", half_seconds=20, left=changed)
    old, new = commands_by_cycle(tmp_path / "old"), commands_by_cycle(tmp_path / "new")

    recording = Recording(tmp_path / "old")
    recording.header = header_of(cast_of(Recording(tmp_path / "new").header))
    difference = replay(recording).difference
    assert difference.cycle == min(cycle for cycle in old if old[cycle] != new[cycle])
    seat = int(difference.actor.removeprefix("left-")) - 1
    assert difference.recorded.encode() + b"\0" in old[difference.cycle][seat]
    assert difference.replayed.encode() + b"\0" in new[difference.cycle][seat]


def test_a_changed_learner_is_caught(recorded, monkeypatch):
    monkeypatch.setattr("touchline.learning.tabular.duels.EMPTY_VISITS", 1000)
    difference = replay(Recording(recorded), "learner").difference
    assert difference.actor == "learner"
    assert difference.recorded != difference.replayed


def test_until_stops_with_what_the_player_believed(recorded):
    (actor,) = replay(Recording(recorded), "right-9", until=123).actors
    assert actor.explain().startswith("time 123,")
    with pytest.raises(UserError, match="left-9, "):
        replay(Recording(recorded), "9")


def test_a_cut_recording_replays_up_to_the_cut(recorded, tmp_path):
    (tmp_path / "cut").write_bytes(recorded.read_bytes()[: recorded.stat().st_size // 2])
    verdict = replay(Recording(tmp_path / "cut"))
    assert verdict.difference is None
    assert 100 < verdict.cycles < 700


def test_a_crash_and_its_restart_replay(play, tmp_path, monkeypatch):
    turn_the_neck_more(monkeypatch, lambda mind: mind.world.game.time == 9 and 1 // 0)
    assert len(play(1, tmp_path / "r", half_seconds=1).session.report().crashes) == 22
    verdict = replay(Recording(tmp_path / "r"))
    assert (verdict.difference, len(verdict.tracebacks)) == (None, 22)
    monkeypatch.undo()
    assert replay(Recording(tmp_path / "r")).difference.recorded == "a crash with ZeroDivisionError"


def unfair_players(path):
    """Those whose commands change when each is given his own inputs with nobody else running."""
    names = [f"{side}-{unum}" for side in ("left", "right") for unum in range(1, 12)]
    return [name for name in names if replay(Recording(path), name).difference]


def test_fair_play_a_players_commands_depend_only_on_his_own_inputs(play, tmp_path):
    play(1, tmp_path / "r", learns=True, half_seconds=5)
    assert unfair_players(tmp_path / "r") == []


def test_the_fair_play_test_catches_a_player_who_reads_anothers_state(play, tmp_path, monkeypatch):
    minds = {}

    def peek(mind):
        who = int(mind.world.game.side), int(mind.world.me.slot)
        minds[who] = mind
        return who == (LEFT, 8) and (LEFT, 9) in minds and minds[LEFT, 9].world.game.time

    turn_the_neck_more(monkeypatch, peek)
    play(1, tmp_path / "r", half_seconds=1)
    assert unfair_players(tmp_path / "r") == ["left-9"]


def test_nothing_but_policy_reaches_a_player_over_the_bus(recorded):
    actors = replay(Recording(recorded), until=0).actors
    kinds = {kind for actor in actors[:24] for kind in actor.subscriptions}
    fields = {field.name for kind in kinds for field in attrs.fields(kind)}
    about_the_policy = {"cycle", "updates", "generation", "champion_changed", "reason"}
    assert fields - about_the_policy == {"cells", "values", "genome"}


async def test_a_seeded_scene_becomes_a_regression_test(
    replays, autojump_clock, tmp_path, monkeypatch
):
    checking = attrs.evolve(replays, folder=tmp_path, accept=False)
    accepting = attrs.evolve(checking, accept=True)
    with pytest.raises(AssertionError, match=r"does not exist yet.*--touchline-accept"):
        await checking.scene("goal", OPEN_GOAL, seed=4)
    await accepting.scene("goal", OPEN_GOAL, seed=4)
    report = await checking.scene("goal", OPEN_GOAL, seed=4)
    assert [episode.outcome for episode in report.episodes] == ["goal_l"]
    with pytest.raises(AssertionError, match="another scene or seed"):
        await checking.scene("goal", OPEN_GOAL, seed=5)

    turn_the_neck_more(monkeypatch, lambda mind: mind.world.game.time == 2)
    with pytest.raises(AssertionError, match="left-1 differs at cycle 2"):
        checking.check("goal.recording")
    accepting.check("goal.recording")
    checking.check("goal.recording")
