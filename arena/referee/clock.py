"""Halves, extra time and kick-offs."""

from touchline.arena.physics.stamina import refresh
from touchline.arena.referee.positions import line_up
from touchline.arena.referee.whistle import announce, award, whistle
from touchline.arena.squads import assign_types
from touchline.arena.state import Arena, all_cycles, normal_cycles
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, NEUTRAL, PLAYERS, RIGHT
from touchline.runtime.jit.decorators import kernel


@kernel
def is_level(arena: Arena) -> bool:
    return arena.squads[0].goals == arena.squads[1].goals


@kernel
def _end_match(arena: Arena, call: int) -> None:
    announce(arena, call, NEUTRAL, 0)
    whistle(arena, Call.TIME_OVER, NEUTRAL)


@kernel
def _end_half(arena: Arena, call: int, time: int) -> None:
    referee, server = arena.referee, arena.rules.server
    referee.halves_played += 1
    referee.restart_side = LEFT if referee.halves_played % 2 == 0 else RIGHT
    announce(arena, call, NEUTRAL, 0)
    award(arena, Call.BEFORE_KICK_OFF, NEUTRAL, 0j)
    arena.time = time  # a stoppage may have carried the clock one cycle too far
    if referee.halves_played == server.nr_normal_halfs:
        for seat in range(PLAYERS):
            arena.players[seat].capacity = server.stamina_capacity
    line_up(arena)


@kernel
def watch_clock(arena: Arena) -> None:
    """End the half or the match when its time has come."""
    server, half = arena.rules.server, arena.referee.halves_played + 1
    extra_halves = half - server.nr_normal_halfs
    if arena.half_cycles <= 0:
        return
    if arena.time >= all_cycles(arena):
        if not (server.penalty_shoot_outs and is_level(arena)):
            _end_match(arena, Call.TIME_UP)
    elif arena.time < normal_cycles(arena):
        if arena.time >= half * arena.half_cycles:
            _end_half(arena, Call.HALF_TIME, half * arena.half_cycles)
    elif arena.squads[0].joined == 0 or arena.squads[1].joined == 0:
        _end_match(arena, Call.TIME_UP_WITHOUT_A_TEAM)
    elif not is_level(arena) and (server.golden_goal or extra_halves == 0):
        _end_match(arena, Call.TIME_UP)
    else:
        end = normal_cycles(arena) + extra_halves * arena.extra_half_cycles
        if arena.time >= end:
            _end_half(arena, Call.TIME_EXTENDED, end)


@kernel
def kick_off(arena: Arena) -> None:
    """Start a half, if the clock stands at the beginning of one."""
    time, span = arena.time, arena.half_cycles
    if span > 0 and time > normal_cycles(arena):
        time, span = time - normal_cycles(arena), arena.extra_half_cycles
    if arena.half_cycles > 0 and (span <= 0 or time % span != 0):
        return
    if arena.time < normal_cycles(arena):
        for seat in range(PLAYERS):
            refresh(arena.rules, arena.players[seat])
    if arena.time == 0:
        for team in range(2):
            assign_types(arena, team)
    award(arena, Call.KICK_OFF, LEFT if span <= 0 or time // span % 2 == 0 else RIGHT, 0j)


@kernel
def kick_off_is_due(arena: Arena) -> bool:
    """Count down to the next kick-off of `auto_mode`."""
    referee, server = arena.referee, arena.rules.server
    if arena.mode != Call.BEFORE_KICK_OFF or arena.time >= all_cycles(arena):
        referee.kick_off_waited = referee.connect_waited = 0
        return False
    present = 0
    for seat in range(PLAYERS):
        present += arena.players[seat].present
    if present == PLAYERS or arena.time > 0:
        referee.kick_off_waited += 1
    else:
        referee.connect_waited += 1
    waited_for_all = referee.connect_waited >= server.connect_wait
    return waited_for_all or referee.kick_off_waited >= server.kick_off_wait
