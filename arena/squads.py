"""Who plays, and as which type; and what the online coaches may do about it."""

from enum import IntEnum

from touchline.arena.physics.head import note_words
from touchline.arena.physics.stamina import refresh
from touchline.arena.state import (
    LEFT_COACH,
    MAX_COACH_MESSAGES,
    NOBODY,
    Arena,
    all_cycles,
    normal_cycles,
)
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import MAX_TYPE_CHANGES, Card
from touchline.runtime.game.pitch import HALF_WIDTH, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

BENCH_SPACING = 3.0


class Refusal(IntEnum):
    """Why a coach's command had no effect. In lower case these are the protocol's words."""

    NONE = 0
    CANNOT_SUB_WHILE_PLAYON = 1
    CANNOT_SUB_WHILE_PENALTY_SHOOTOUTS = 2
    NO_SUBS_LEFT = 3
    NO_LEFT_OF_THAT_TYPE = 4
    NO_SUCH_PLAYER = 5
    MAX_OF_THAT_TYPE_ON_FIELD = 6
    # From here on they are errors, not warnings.
    OUT_OF_RANGE_PLAYER_TYPE = 7
    CANNOT_SAY_FREEFORM_WHILE_PLAYON = 8
    SAID_TOO_MANY_FREEFORM_MESSAGES = 9
    COULD_NOT_PARSE_SAY = 10


@kernel
def bench_place(side: int, unum: int) -> complex:
    return complex(-side * unum * BENCH_SPACING, -HALF_WIDTH - BENCH_SPACING)


@kernel
def leave_pitch(arena: Arena, seat: int) -> None:
    player = arena.players[seat]
    player.present = False
    player.pos, player.vel, player.accel = bench_place(player.side, player.unum), 0j, 0j
    if arena.holder == seat:
        arena.holder = NOBODY


@kernel
def _set_type(arena: Arena, seat: int, type_id: int) -> None:
    player, news = arena.players[seat], arena.news
    player.type_id, player.type_chosen = type_id, True
    player.radius = arena.rules.types[type_id].player_size
    if player.card == Card.YELLOW:
        player.card = Card.NONE
    refresh(arena.rules, player)
    if news.change_count < MAX_TYPE_CHANGES:
        change = news.changes[news.change_count]
        change.seat, change.type_id = seat, type_id
        news.change_count += 1


@kernel
def _chosen_count(arena: Arena, team: int, type_id: int) -> int:
    count = 0
    for seat in range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE):
        count += arena.players[seat].type_chosen and arena.players[seat].type_id == type_id
    return count


@kernel
def assign_types(arena: Arena, team: int) -> None:
    """At the first kick-off, give the lowest free types to those without one, goalie first."""
    server, limits = arena.rules.server, arena.rules.player
    squad = arena.squads[team]
    for type_id in range(limits.player_types):
        squad.type_uses[type_id] = _chosen_count(arena, team, type_id)
    if limits.allow_mult_default_type or server.nr_normal_halfs + server.nr_extra_halfs == 0:
        return
    for turn in range(2 * squad.joined):
        seat = team * TEAM_SIZE + turn % squad.joined
        player = arena.players[seat]
        keeps_type = player.type_chosen and squad.type_uses[player.type_id] <= limits.pt_max
        if keeps_type or player.goalie != (turn < squad.joined):
            continue
        for type_id in range(limits.player_types):
            if squad.type_uses[type_id] < limits.pt_max:
                squad.type_uses[type_id] += 1
                squad.type_uses[player.type_id] -= player.type_chosen
                if type_id != player.type_id:
                    _set_type(arena, seat, type_id)
                break


@kernel
def substitute(arena: Arena, seat: int, type_id: int) -> None:
    """Change a player's type, whatever the limits. Before the clock has run it costs nothing."""
    _set_type(arena, seat, type_id)
    if arena.time > 0:
        squad = arena.squads[seat // TEAM_SIZE]
        squad.substitutions += 1
        squad.type_uses[type_id] += 1


@kernel
def request_type(arena: Arena, team: int, unum: int, type_id: int) -> Refusal:
    """A coach's `change_player_type`."""
    squad, limits = arena.squads[team], arena.rules.player
    limited = type_id != 0 or not limits.allow_mult_default_type
    if arena.mode == Call.PLAY_ON:
        return Refusal.CANNOT_SUB_WHILE_PLAYON
    if arena.half_cycles >= 0 and arena.time >= all_cycles(arena):
        return Refusal.CANNOT_SUB_WHILE_PENALTY_SHOOTOUTS
    if squad.substitutions >= limits.subs_max:
        return Refusal.NO_SUBS_LEFT
    if not 0 <= type_id < limits.player_types:
        return Refusal.OUT_OF_RANGE_PLAYER_TYPE
    if limited and squad.type_uses[type_id] >= max(limits.pt_max, 1):
        return Refusal.NO_LEFT_OF_THAT_TYPE
    if not 1 <= unum <= squad.joined:
        return Refusal.NO_SUCH_PLAYER
    seat = team * TEAM_SIZE + unum - 1
    has_it = arena.players[seat].type_chosen and arena.players[seat].type_id == type_id
    if limited and not has_it and _chosen_count(arena, team, type_id) >= limits.pt_max:
        return Refusal.MAX_OF_THAT_TYPE_ON_FIELD
    substitute(arena, seat, type_id)
    return Refusal.NONE


@kernel
def request_freeform(arena: Arena, team: int) -> Refusal:
    """Queue the speech in a coach's orders as a freeform message."""
    server, squad = arena.rules.server, arena.squads[team]
    orders = arena.orders[LEFT_COACH + team]
    if orders.speech_length > server.say_coach_msg_size:
        return Refusal.COULD_NOT_PARSE_SAY
    spell, wait = arena.time - arena.referee.play_on_since, server.freeform_wait_period
    in_window = spell > wait and spell % wait < server.freeform_send_period
    if arena.mode == Call.PLAY_ON and not in_window:
        return Refusal.CANNOT_SAY_FREEFORM_WHILE_PLAYON
    # The allowance is renewed each time a match's normal length has gone by.
    grants = 1 + (arena.time // normal_cycles(arena) if normal_cycles(arena) > 0 else 0)
    spent = 0 <= server.say_coach_cnt_max * grants <= squad.messages_said
    if spent or squad.messages_said - squad.messages_heard == MAX_COACH_MESSAGES:
        return Refusal.SAID_TOO_MANY_FREEFORM_MESSAGES
    note_words(squad.messages[squad.messages_said % MAX_COACH_MESSAGES], orders, arena.time)
    squad.messages_said += 1
    return Refusal.NONE


@kernel
def release_messages(arena: Arena, team: int) -> None:
    """A coach's messages go out at once while play is stopped, and after a delay in play_on."""
    squad = arena.squads[team]
    while squad.messages_due < squad.messages_said:
        words = squad.messages[squad.messages_due % MAX_COACH_MESSAGES]
        early = arena.time - words.time < arena.rules.server.clang_mess_delay
        if arena.mode == Call.PLAY_ON and early:
            break
        words.time = arena.time
        squad.messages_due += 1
