"""The arena's part in a drill: what a server and a trainer would do, compiled."""

import math

from touchline.agents.drills.picture import Picture, figure, note_body, player_count
from touchline.agents.mind import Mind
from touchline.arena.physics.stamina import refresh
from touchline.arena.referee.whistle import place_ball, whistle
from touchline.arena.senses.news import sense_player
from touchline.arena.state import CATCH_MISSED, CAUGHT, TACKLE_MISSED, TACKLED, Arena
from touchline.arena.step import open_cycle, step
from touchline.matches.exchange import hand_in
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, NEUTRAL, RIGHT
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array
from touchline.trainer.drills.episode import Episode, measure, seat_of
from touchline.trainer.players.part import Part


@kernel
def _set_up(arena: Arena, start: Picture, mode: int) -> None:
    open_cycle(arena)
    whistle(arena, mode, NEUTRAL if mode == Call.PLAY_ON else RIGHT)
    place_ball(arena, start.ball)
    arena.ball.vel = start.ball_vel
    for index in range(player_count(start)):
        shown, player = figure(start, index), arena.players[seat_of(start, index, LEFT)]
        player.pos, player.vel = shown.pos, shown.vel
        player.body = player.next_body = math.radians(shown.body)
        player.tackle_cycles, player.foul_cycles, player.busy = 0, 0, False
        refresh(arena.rules, player)


@kernel
def _take_picture(arena: Arena, truth: Picture) -> None:
    truth.ball_before, truth.ball, truth.ball_vel = truth.ball, arena.ball.pos, arena.ball.vel
    truth.lead_before, truth.lead = truth.lead, arena.squads[0].goals - arena.squads[1].goals
    truth.time_over = arena.mode == Call.TIME_OVER
    for index in range(player_count(truth)):
        shown, player = figure(truth, index), arena.players[seat_of(truth, index, LEFT)]
        shown.pos, shown.vel = player.pos, player.vel
        note_body(shown, math.degrees(player.body))
        shown.stamina, shown.effort, shown.capacity = player.stamina, player.effort, player.capacity
        shown.tackled = player.events & (TACKLED | TACKLE_MISSED) == TACKLED and not shown.frozen
        shown.caught = player.events & (CAUGHT | CATCH_MISSED) == CAUGHT
        shown.frozen = player.busy
    measure(truth, arena.rules)


@entry
def advance(
    arenas: Array[Arena],
    minds: Array[Mind],
    parts: Array[Part],
    episodes: Array[Episode],
    lead_in: int,
    which: Array[int],
) -> None:
    """Play one cycle. With `lead_in` cycles to go, all are put back to the start first."""
    players = len(minds) // len(episodes)
    for index in which:
        arena, episode, first = arenas[index], episodes[index], index * players
        truth = episode.truth
        for player in range(players):
            hand_in(minds[first + player].orders, arena.orders[seat_of(truth, player, LEFT)])
        episode.playing, truth.cycle = lead_in <= 1, 0 if lead_in else truth.cycle + 1
        if lead_in:
            _set_up(arena, episode.start, parts[first].mode if episode.playing else Call.FREE_KICK)
            truth.ball = episode.start.ball
        step(arena)
        for player in range(players):
            seat = seat_of(truth, player, LEFT)
            if parts[first + player].senses and arena.players[seat].present:
                sense_player(arena, seat, minds[first + player].percept)
        _take_picture(arena, truth)
