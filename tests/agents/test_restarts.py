from collections import Counter

import pytest

from touchline.agents.defence.goalkeeper import keep_goal
from touchline.agents.world.model import OURS, THEIRS
from touchline.arena.setup import MATCH_SETTINGS, new_arena
from touchline.matches.fast import FastMatch
from touchline.runtime.game.conduct import half_cycles
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, RIGHT, TEAM_SIZE
from touchline.testing.stage import Stage


def calls_heard(match, cycles):
    calls = []
    for _ in range(cycles):
        playing = match.run(1)
        news = match.arena.news
        calls += [(Call(c.call), int(c.side)) for c in news.calls[: news.call_count]]
        if not playing:
            break
    return calls


def both_teams(book, ball):
    places = [complex(spot) for spot in book[0].kick_off]
    shift = 0.5 * ball.real
    ours = {seat: (spot + shift * bool(seat), 0.0) for seat, spot in enumerate(places)}
    return ours | {TEAM_SIZE + n: (-spot + shift * bool(n), 180.0) for n, spot in enumerate(places)}


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize(
    ("mode", "spot"),
    [
        (Call.KICK_OFF, 0j),
        (Call.KICK_IN, -20 + 34j),
        (Call.KICK_IN, 30 - 34j),
        (Call.CORNER_KICK, 51.5 + 33j),
        (Call.GOAL_KICK, -47 - 9.16j),
        (Call.FREE_KICK, 25 + 5j),
        (Call.INDIRECT_FREE_KICK, 42 + 8j),
    ],
)
def test_a_restart_is_taken_in_time_and_without_a_fault(book, mode, spot, side):
    ball = spot * side
    stage = Stage([book, book], 1, ball, both_teams(book, ball), mode=(mode, side))
    calls = [call for call, _ in calls_heard(stage, 110)]
    assert calls[0] == Call.PLAY_ON
    assert Call.FREE_KICK_FAULT not in calls


def test_the_goalie_catches_a_shot_and_puts_the_ball_back_into_play(book):
    players = {0: (-49 + 0j, 0.0), 3: (-30 - 18j, 0.0), 4: (-30 + 18j, 0.0)}
    stage = Stage([book, book], 1, -35 + 0j, players, ball_velocity=-2 + 0j)
    calls = [call for call, _ in calls_heard(stage, 100)]
    assert calls[:3] == [Call.GOALIE_CATCH_BALL, Call.FREE_KICK, Call.PLAY_ON]


def test_the_goalie_kicks_a_back_pass_instead_of_catching_it(book):
    stage = Stage([book, book], 1, -44 + 0j, {0: (-49 + 0j, 0.0)}, ball_velocity=-0.6 + 0j)
    stage.minds[0].world.ball.last_touch = 1
    assert calls_heard(stage, 15) == []
    assert stage.arena.players[0].counts.kick > 0


def test_the_goalie_takes_a_ball_from_a_teammates_tackle_for_a_back_pass(book):
    places = {0: (-50 + 0j, 0.0), 1: (-41 + 3j, 180.0)}
    stage = Stage([book, book], 1, -43.5 + 3j, places, ball_velocity=-0.9 + 0j)
    stage.until(lambda: abs(stage.minds[0].world.ball.vel) > 0.5, 4)
    world = stage.minds[0].world
    world.ball.last_touch, world.players[1].frozen = THEIRS, world.rules.server.tackle_cycles
    keep_goal(stage.minds[0], book[0].tactics)
    assert world.ball.last_touch == OURS


@pytest.mark.parametrize(
    ("step", "slowed", "cycles"), [(100, 1, 3000), (100, 3, 3000), (70, 1, 4286)]
)
def test_players_and_arena_agree_on_the_length_of_a_half(step, slowed, cycles):
    arenas = new_arena(1, {"server::simulator_step": step, "server::slow_down_factor": slowed})
    assert half_cycles(arenas[0].rules.server) == arenas[0].half_cycles == cycles


def test_every_penalty_of_a_shoot_out_is_taken_and_the_goalies_stop_some(book):
    settings = {**MATCH_SETTINGS, "server::half_time": 1, "server::penalty_shoot_outs": True}
    calls = Counter()
    for seed in range(2):
        calls.update(c for c, _ in calls_heard(FastMatch([book, book], seed, settings), 5000))
    assert calls[Call.PENALTY_TAKEN] == calls[Call.PENALTY_READY] >= 12
    assert calls[Call.PENALTY_SCORE] > 0
    assert calls[Call.PENALTY_MISS] > 0
    assert calls[Call.PENALTY_FOUL] == 0
