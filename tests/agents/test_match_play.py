"""What holds over a whole match. One is played, and watched cycle by cycle."""

from types import SimpleNamespace

import numpy as np
import pytest

from touchline.agents.explain import explain
from touchline.agents.mind import Task
from touchline.agents.policy.playbook import DUEL_STATES, STANCES, Stance
from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.policy.team_files import load_team
from touchline.agents.thinking import think
from touchline.arena.state import KICKED
from touchline.matches.exchange import exchange
from touchline.matches.fast import FastMatch
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.testing.stage import Stage

SEEN_NUMBERS = ("dist", "dir", "dist_change", "dir_change")
SEATS = np.arange(PLAYERS)
FRAMES = np.where(SEATS < TEAM_SIZE, 1, -1)


@pytest.fixture(scope="module")
def played(book):
    match = FastMatch([book, book], 7)
    truth, world = match.arenas["players"][0], match.minds["world"]
    rows = []
    while match.run(1):
        if match.arenas["mode"][0] == Call.PLAY_ON:
            ball = match.arenas["ball"]["pos"][0]
            rows.append(
                {
                    "self_error": abs(
                        world["players"]["pos"][SEATS, SEATS % TEAM_SIZE] * FRAMES - truth["pos"]
                    ),
                    "ball_error": abs(world["ball"]["pos"] * FRAMES - ball),
                    "ball_dist": abs(truth["pos"] - ball),
                    "seen_error": abs(world["players"]["pos"][5] - truth["pos"]),
                    "seen_age": world["players"]["age"][5].copy(),
                    "heard": (world["ball"]["age"] == 0) & (world["ball"]["seen_age"] > 0),
                    "stamina": truth["stamina"].copy(),
                    "steps": match.minds["transition"].copy(),
                }
            )
    return SimpleNamespace(match=match, **{k: np.array([r[k] for r in rows]) for k in rows[0]})


def test_players_know_where_they_are_to_a_few_centimetres(played):
    assert played.self_error.mean() < 0.06


def test_a_near_ball_is_known_closely_and_a_far_one_roughly(played):
    assert np.median(played.ball_error[played.ball_dist < 3]) < 0.1
    assert np.median(played.ball_error[played.ball_dist > 30]) < 1.0


def test_seen_players_are_told_apart_even_where_numbers_cannot_be_read(played):
    assert np.mean(played.seen_error[played.seen_age == 0] < 3.5) > 0.93


def test_teammates_tell_each_other_where_the_ball_is(played):
    assert played.heard.mean() > 0.1
    assert np.median(played.ball_error[played.heard]) < 0.5


def test_stamina_lasts_the_match(played):
    assert np.mean(played.stamina < 2400) < 0.01


def test_real_duels_yield_steps_in_every_state(played):
    steps = played.steps[played.steps["fresh"]]
    assert len(steps) > 100
    assert set(steps["state"]) == set(range(DUEL_STATES))
    assert steps["reward"].min() < 0 < steps["reward"].max() < 1
    assert 0 < steps["terminal"].mean() < 1


@pytest.mark.parametrize(
    ("visits", "exploration", "stances"),
    [(2, 0.0, {Stance.USUAL}), (1000, 0.0, {Stance.CONTAIN}), (0, 1.0, set(Stance))],
)
def test_defenders_follow_the_table_once_it_is_sure(book, visits, exploration, stances):
    taught = book.copy()
    taught["exploration"] = exploration
    values, counts = taught["duel_q"].reshape(2, DUEL_STATES, STANCES)
    values[:, Stance.CONTAIN], counts[:, Stance.CONTAIN] = 0.02, visits
    match, taken = FastMatch([taught, taught], 2), set()
    while match.run(1) and match.arenas["time"][0] < 1000:
        steps = match.minds["transition"]
        taken |= set(steps["action"][steps["fresh"]])
    assert taken == stances


def test_the_coach_fields_fast_types_and_replaces_tired_players(played, book):
    match = FastMatch([book, book], 7)
    match.run(30)
    types = match.arenas["rules"]["types"][0][:18]
    speed = types["dash_power_rate"] * types["effort_max"] / (1 - types["player_decay"])
    fielded = match.arenas["players"]["type_id"][0][:TEAM_SIZE]
    assert len(set(fielded)) == TEAM_SIZE
    assert speed[fielded].mean() > np.delete(speed, fielded).mean() + 0.0005
    assert played.match.arenas["squads"]["substitutions"].sum() > 0


def test_the_coach_tells_the_players_the_opponents_types(book):
    match = FastMatch([book, book], 7)
    match.run(2500)
    theirs = match.arenas["players"]["type_id"][0][TEAM_SIZE:]
    believed = match.minds["world"]["players"]["ability"]["decay"][3, TEAM_SIZE:]
    assert np.sum(believed == match.arenas["rules"]["types"]["player_decay"][0][theirs]) >= 10


def test_the_team_runs_up_a_score_against_one_that_stands_still(book):
    match = FastMatch([book, book], 3)
    while match.run(1) and match.arenas["time"][0] < 3000:
        match.minds["orders"]["count"][TEAM_SIZE:] = 0
    assert match.arena.squads[0].goals >= 8


def test_genes_decide_between_a_dribble_and_a_pass(book):
    def first_choice(favoured):
        biased = book.copy()
        weights = biased["evaluators"]["actions"]["progress"]
        weights[...] = 1.0
        weights[..., favoured] = 5.0
        stage = Stage([biased, biased], 1, -19.4 + 0j, {6: (-20 + 0j, 0.0), 7: (-11 + 9j, 0.0)})
        return stage.minds[6].choice.task, explain(stage.minds[6])

    assert first_choice(Task.DRIBBLE)[0] == Task.DRIBBLE
    task, words = first_choice(Task.PASS)
    assert task == Task.PASS, words
    assert "* pass to teammate 8" in words


def style_of(name, opponent):
    match = FastMatch([playbook_of(Policy(load_team(name))), opponent], 11)
    truth, ball = match.arenas["players"][0][:TEAM_SIZE], match.arenas["ball"]
    backs, widths, kicks = [], [], []
    while match.run(1) and match.arenas["time"][0] < 3000:
        if abs(ball["pos"][0].real) < 10:
            backs.append(truth["pos"][1:5].real.mean())
        widths.append(abs(truth["pos"][8:10].imag).mean())
        if (truth["events"] & KICKED).any():
            kicks.append(ball["vel"][0].real)
    return SimpleNamespace(line=np.mean(backs), width=np.mean(widths), directness=np.mean(kicks))


def test_the_sparring_teams_really_differ(book):
    styles = {name: style_of(name, book) for name in ("pressing", "deep", "wings", "long-ball")}
    assert styles["pressing"].line > styles["deep"].line + 3
    assert max(styles, key=lambda name: styles[name].width) == "wings"
    assert max(styles, key=lambda name: styles[name].directness) == "long-ball"


def test_absurd_numbers_in_a_percept_are_survived_and_forgotten(book):
    match, chance = FastMatch([book, book], 5), np.random.default_rng(5)
    match.run(60)
    sight, body = match.minds["percept"]["sight"], match.minds["percept"]["body"]
    seen = [sight[kind][name] for kind in ("marks", "ball", "players") for name in SEEN_NUMBERS]
    fields = [*seen, *(body[name] for name in ("speed", "speed_dir", "neck", "effort", "stamina"))]
    for _ in range(600):
        exchange(match.arenas, match.minds, match.coaches)
        fields[chance.integers(len(fields))][:TEAM_SIZE] = chance.choice([1e280, -1e280, 1e-280, 0])
        for seat in SEATS:
            think(match.minds, int(seat), book)
    match.run(30)
    believed = match.minds["world"]["players"]["pos"][SEATS, SEATS % TEAM_SIZE] * FRAMES
    assert np.median(abs(believed - match.arenas["players"]["pos"][0])[:TEAM_SIZE]) < 0.2
    assert np.isfinite(match.minds["world"]["ball"]["pos"]).all()
