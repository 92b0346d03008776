"""One cycle of a match, and the arena's interface for compiled callers.

    arenas = new_arena(seed, MATCH_SETTINGS)      # arena.setup; Python
    join_teams(arenas[0])                         # or join_player, one at a time
    arena = arenas[0]                             # from here on, compiled or not
    while arena.mode != Call.TIME_OVER:
        step(arena)
        for seat in range(PLAYERS):               # left 1 to 11, then right 1 to 11
            if arena.players[seat].present:       # false after a red card
                forget(percept)
                sense_player(arena, seat, percept)        # arena.senses.news
                ...                               # append commands to arena.orders[seat]
        for seat in (LEFT_COACH, RIGHT_COACH):
            forget(percept)
            sense_coach(arena, seat, percept)     # calls, type changes and speech
            take_snapshot(arena, percept, False)  # see_global; arena.senses.snapshot
            ...                                   # append commands to arena.orders[seat]

`step` empties the orders. Sense each player at most once between steps; whom and in which order
makes no difference to anybody else. `arena.rules` already holds six significant digits, just as a
client reads them. The result is in `arena.squads[0].goals`, `arena.squads[1].goals`, `arena.time`
and `arena.digest`.
"""

from touchline.arena.physics.angles import unit
from touchline.arena.physics.body import Play, catch, clock_stands, dash, kick, move, tackle, turn
from touchline.arena.physics.head import attend, change_focus, change_view, point, say, turn_neck
from touchline.arena.physics.movement import move_all, run
from touchline.arena.physics.stamina import recover
from touchline.arena.referee.clock import kick_off, kick_off_is_due
from touchline.arena.referee.contact import settle
from touchline.arena.referee.review import judge_play, review
from touchline.arena.squads import release_messages, request_freeform, request_type
from touchline.arena.state import (
    FOULED,
    LEFT_COACH,
    NOBODY,
    TACKLE_MISSED,
    TACKLED,
    Arena,
    roster_of,
)
from touchline.runtime.game.chance import below
from touchline.runtime.game.modes import Call
from touchline.runtime.game.orders import Command, Verb
from touchline.runtime.jit.decorators import kernel

DIGEST_MASK = 2**56 - 1  # times the multiplier it still fits 63 bits
DIGEST_MULTIPLIER = 127
DIGEST_RESOLUTION = 2.0**32


@kernel
def open_cycle(arena: Arena) -> None:
    """Forget the news of the last step, which every client has had by now."""
    if not arena.news_is_old:
        return
    arena.news_is_old = False
    arena.news.call_count = arena.news.change_count = arena.news.speakers = 0
    for team in range(2):
        arena.squads[team].messages_heard = arena.squads[team].messages_due
    for seat in roster_of(arena):
        player = arena.players[seat]
        lasting = TACKLED | TACKLE_MISSED if player.tackle_cycles > 0 else 0
        player.events &= lasting | (FOULED if player.foul_cycles > 0 else 0)
        player.audible = 0
        player.moved_offside = player.moved_too_often = False


@kernel
def _obey_coach(arena: Arena, team: int) -> None:
    orders = arena.orders[LEFT_COACH + team]
    for index in range(orders.count):
        command = orders.commands[index]
        if command.verb == Verb.CHANGE_PLAYER_TYPE:
            request_type(arena, team, int(command.first), int(command.second))
        elif command.verb == Verb.SAY:
            request_freeform(arena, team)
    orders.count = 0


@kernel
def _perform(arena: Arena, seat: int, command: Command) -> Play:
    server, player = arena.rules.server, arena.players[seat]
    verb, first, second = command.verb, command.first, command.second
    if verb == Verb.TURN_NECK:
        turn_neck(server, player, first)
    elif verb == Verb.CHANGE_VIEW:
        change_view(server, player, int(first), second != 0.0)
    elif verb == Verb.CHANGE_FOCUS:
        change_focus(server, player, first, second)
    elif verb == Verb.SAY:
        say(arena, seat)
    elif verb == Verb.POINT_TO or verb == Verb.POINT_OFF:
        point(arena, player, verb == Verb.POINT_TO, first, second)
    elif verb == Verb.ATTENTION_TO:
        attend(arena, seat, int(first), int(second))
    elif verb == Verb.CLANG:
        player.clang_min, player.clang_max = int(first), int(second)
    elif verb == Verb.DASH_LEFT or verb == Verb.DASH_RIGHT:  # these ignore `busy`, as on rcssserver
        leg = player.left_leg if verb == Verb.DASH_LEFT else player.right_leg
        dash(arena, player, leg, first, second)
    elif player.busy:
        pass
    elif verb == Verb.DASH:
        dash(arena, player, player.left_leg, first, second)
        dash(arena, player, player.right_leg, first, second)
    elif verb == Verb.TURN:
        turn(arena, player, first)
    elif verb == Verb.KICK:
        return kick(arena, player, first, second)
    elif verb == Verb.TACKLE:
        return tackle(arena, player, first, second != 0.0)
    elif verb == Verb.CATCH:
        return catch(arena, player, first)
    elif verb == Verb.MOVE:
        return move(arena, seat, complex(first, second))
    return Play.NOTHING


@kernel
def _shuffle_turns(arena: Arena) -> None:
    """Only players with orders take part, so that idle cycles use up no draws."""
    turns, count, idle = arena.turn_order, 0, arena.roster_size
    for seat in roster_of(arena):
        if arena.orders[seat].count == 0:
            idle -= 1
            turns[idle] = seat
        else:
            place = below(arena.chance, count + 1)
            turns[count] = turns[place]
            turns[place] = seat
            count += 1


@kernel
def _finish_commands(arena: Arena) -> None:
    """Carry out the dashes, show the turns, and free each player for the next cycle."""
    for seat in roster_of(arena):
        player = arena.players[seat]
        left, right = player.left_leg, player.right_leg
        if player.present and (left.dashing or right.dashing):
            run(arena, player)
        left.used = left.dashing = right.used = right.dashing = player.neck_busy = False
        player.body, player.neck = player.next_body, player.next_neck
        player.tackle_cycles = max(0, player.tackle_cycles - 1)
        player.foul_cycles = max(0, player.foul_cycles - 1)
        player.busy = player.tackle_cycles + player.foul_cycles > 0
        if arena.mode == Call.BEFORE_KICK_OFF:
            player.vel = player.accel = 0j


@kernel
def _fold(digest: int, value: float) -> int:
    return (digest * DIGEST_MULTIPLIER ^ int(value * DIGEST_RESOLUTION)) & DIGEST_MASK


@kernel
def _close_cycle(arena: Arena) -> None:
    """Let the players recover, and add the true state to the digest."""
    server, ball = arena.rules.server, arena.ball
    digest = _fold(_fold(arena.digest, float(arena.time)), float(arena.mode * 4 + arena.mode_side))
    digest = _fold(_fold(digest, ball.pos.real), ball.pos.imag)
    for seat in roster_of(arena):
        player = arena.players[seat]
        if player.present:
            recover(arena.rules, player)
            for team in range(2):
                capacity = player.hear_capacity[team] + server.hear_inc
                player.hear_capacity[team] = min(capacity, server.hear_max)
            digest = _fold(_fold(digest, player.pos.real), player.pos.imag)
            digest = _fold(_fold(_fold(digest, player.body), player.neck), player.stamina)
        if arena.time == 1 and arena.stopped == 0:
            player.senses = player.opening_senses
    # How long the clients took to connect leaves no trace in the match.
    arena.digest = digest if arena.time > 0 else 0
    arena.news_is_old = True


@kernel
def step(arena: Arena) -> None:
    """Run the coaches' orders, then the players' in a random order; move; and referee."""
    open_cycle(arena)
    for team in range(2):
        _obey_coach(arena, team)
    _shuffle_turns(arena)
    for place in range(arena.roster_size):
        seat = arena.turn_order[place]
        orders = arena.orders[seat]
        for index in range(orders.count):
            if arena.players[seat].present:
                play = _perform(arena, seat, orders.commands[index])
                if play != Play.NOTHING:
                    judge_play(arena, seat, play)
                    settle(arena)
        orders.count = 0
    for team in range(2):
        release_messages(arena, team)
    _finish_commands(arena)

    mode = arena.mode
    if mode != Call.BEFORE_KICK_OFF and mode != Call.TIME_OVER:
        move_all(arena)
        settle(arena)
    if arena.holder != NOBODY:
        goalie = arena.players[arena.holder]
        arena.ball.pos = goalie.pos + unit(goalie.body) * (goalie.radius + arena.ball.radius)
    arena.steps += 1
    arena.stopped += 1
    if not clock_stands(mode):
        arena.time, arena.stopped = arena.time + 1, 0
    stoppage = arena.mode
    if arena.referee.on_duty and mode != Call.TIME_OVER:
        review(arena)
        settle(arena)
    if clock_stands(mode) and mode != Call.BEFORE_KICK_OFF and arena.mode != stoppage:
        arena.time, arena.stopped = arena.time + 1, 0  # the restart was announced at the old time
    _close_cycle(arena)
    if arena.rules.server.auto_mode and kick_off_is_due(arena):
        kick_off(arena)
        settle(arena)
