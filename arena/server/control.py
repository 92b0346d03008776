"""What a trainer or a monitor may do to the match. It takes effect at once.

Each function returns the reply, or None if there is none.
"""

import math
import re

from touchline.arena.physics.movement import POST_RADIUS
from touchline.arena.physics.stamina import refresh
from touchline.arena.referee.areas import on_pitch, over_goal_line, over_touch_line
from touchline.arena.referee.clock import kick_off
from touchline.arena.referee.fouls import show_card
from touchline.arena.referee.whistle import announce, award, place_ball, whistle
from touchline.arena.server.players import INT, pattern_of
from touchline.arena.server.venue import SIDES, Venue
from touchline.arena.squads import substitute
from touchline.runtime.game.geometry import Vec, clamp
from touchline.runtime.game.modes import Call, is_shoot_out
from touchline.runtime.game.orders import MAX_ARGUMENT
from touchline.runtime.game.pitch import HALF_LENGTH, NEUTRAL, TEAM_SIZE
from touchline.runtime.protocol.server.calls import MODES_BY_WORD

ILLEGAL_FORM, ILLEGAL_OBJECT = "(error illegal_command_form)", "(error illegal_object_form)"
GOAL_DEPTH = 2.44
MONITOR_SCALE = 16  # a monitor's coordinates are in sixteenths of a metre

CHANGE_MODE = pattern_of(r"<change_mode ([\w.+*/?-]+)")
MOVE = re.compile(r"\s*\(\s*move\s*\(\s*([^)]+)\)([^)]*)")
PLAYER_OBJECT = pattern_of(rf"player (\S+) ({INT})\s*")
CHANGE_TYPE = pattern_of(rf"<change_player_type (\S+) ({INT}) ({INT})")
MONITOR_FOUL = pattern_of(f"<dispfoul ({INT}) ({INT}) (-1|0|1)>")
MONITOR_PLAYER = pattern_of(f"<dispplayer ({INT}) ({INT}) ({INT}) ({INT}) ({INT})>")
MONITOR_DISCARD = pattern_of(f"<dispdiscard ({INT}) ({INT})>")
MONITOR_CARD = pattern_of(f"<dispcard ({INT}) ({INT}) (yellow|red)>")


def start(venue: Venue, _: str) -> str:
    kick_off(venue.arena)
    venue.intervened()
    return "(ok start)"


def change_mode(venue: Venue, command: str) -> str:
    if not (asked := CHANGE_MODE.match(command)):
        return ILLEGAL_FORM
    if asked[1] not in MODES_BY_WORD:
        return "(error illegal_mode)"
    whistle(venue.arena, *MODES_BY_WORD[asked[1]])
    venue.intervened()
    return "(ok change_mode)"


def _numbers(text: str) -> list[float]:
    """Up to five leading numbers, kept within bounds; none if one of them is NaN."""
    numbers = []
    for item in text.split()[:5]:
        try:
            numbers.append(float(item))
        except ValueError:
            break
    if any(map(math.isnan, numbers)):
        return []
    return [clamp(number, -MAX_ARGUMENT, MAX_ARGUMENT) for number in numbers]


def _place_player(venue: Venue, seat: int, pos: Vec, body: float | None, vel: Vec | None) -> None:
    player = venue.arena.players[seat]
    player.pos = pos
    if body is not None:
        player.body = player.next_body = math.radians(body)
    if vel is not None:
        player.vel = vel
    venue.arena.jostled = True
    venue.intervened()


def move(venue: Venue, command: str) -> str:
    asked = MOVE.match(command)
    numbers = _numbers(asked[2]) if asked else []
    if asked is None or len(numbers) < 2:
        return ILLEGAL_OBJECT
    player = PLAYER_OBJECT.fullmatch(asked[1])
    if asked[1] != "ball" and not (player and 1 <= int(player[2]) <= TEAM_SIZE):
        return ILLEGAL_OBJECT
    if len(numbers) == 4:
        return ILLEGAL_FORM
    pos, vel = complex(*numbers[:2]), complex(*numbers[3:]) if numbers[3:] else None
    if player is None:
        place_ball(venue.arena, pos)
        venue.arena.ball.vel = vel or 0j
    elif (team := venue.team_named(player[1])) is not None:
        server = venue.arena.rules.server
        body = clamp(numbers[2], server.minmoment, server.maxmoment) if numbers[2:] else None
        _place_player(venue, team * TEAM_SIZE + int(player[2]) - 1, pos, body, vel)
    return "(ok move)"


def recover(venue: Venue, _: str) -> str:
    rules = venue.arena.rules
    for player in venue.arena.players:
        if player.present:
            refresh(rules, player)
    return "(ok recover)\n"


def check_ball(venue: Venue, _: str) -> str:
    arena, ball = venue.arena, venue.arena.ball
    deep = 0.0 <= abs(ball.pos.real) - HALF_LENGTH - ball.radius <= GOAL_DEPTH
    if deep and abs(ball.pos.imag) <= (arena.rules.server.goal_width + POST_RADIUS) / 2:
        where = "goal_l" if ball.pos.real < 0 else "goal_r"
    else:
        where = "out_of_field" if over_goal_line(arena) or over_touch_line(arena) else "in_field"
    return f"(ok check_ball {venue.time} {where})"


def change_player_type(venue: Venue, command: str) -> str:
    if not (asked := CHANGE_TYPE.match(command)):
        return ILLEGAL_FORM
    team, unum, type_id = venue.team_named(asked[1]), int(asked[2]), int(asked[3])
    if team is None:
        return "(warning no_team_found)"
    if not 0 <= type_id < venue.arena.rules.player.player_types:
        return "(error out_of_range_player_type)"
    if not 1 <= unum <= venue.arena.squads[team].joined:
        return "(warning no_such_player)"
    substitute(venue.arena, team * TEAM_SIZE + unum - 1, type_id)
    venue.announce()
    return f"(ok change_player_type {asked[1]} {unum} {type_id})"


def _seat_on_pitch(venue: Venue, side: str, unum: str) -> int | None:
    if int(side) not in SIDES or not 1 <= int(unum) <= TEAM_SIZE:
        return None
    seat = SIDES.index(int(side)) * TEAM_SIZE + int(unum) - 1
    return seat if venue.seats[seat] else None


def monitor_start(venue: Venue, command: str) -> None:
    start(venue, command)


def monitor_foul(venue: Venue, command: str) -> str | None:
    """A free kick for the side given, or a drop ball."""
    if not (asked := MONITOR_FOUL.match(command)):
        return ILLEGAL_FORM
    arena, side = venue.arena, int(asked[3])
    spot = on_pitch(complex(int(asked[1]), int(asked[2])) / MONITOR_SCALE)
    if is_shoot_out(arena.mode):
        return None
    if side == NEUTRAL:
        award(arena, Call.DROP_BALL, NEUTRAL, spot)
        whistle(arena, Call.PLAY_ON, NEUTRAL)
    else:
        announce(arena, Call.FOUL, -side, 0)
        award(arena, Call.FREE_KICK, side, spot)
    venue.intervened()
    return None


def monitor_player(venue: Venue, command: str) -> str | None:
    if not (asked := MONITOR_PLAYER.match(command)):
        return ILLEGAL_FORM
    if (seat := _seat_on_pitch(venue, asked[1], asked[2])) is not None:
        x, y, body = _numbers(" ".join(asked.groups()[2:]))
        _place_player(venue, seat, complex(x, y) / MONITOR_SCALE, math.remainder(body, 360), 0j)
    return None


def monitor_discard(venue: Venue, command: str) -> str | None:
    if not (asked := MONITOR_DISCARD.match(command)):
        return ILLEGAL_FORM
    seat = _seat_on_pitch(venue, asked[1], asked[2])
    if seat is not None and (session := venue.seats[seat]):
        venue.drop(session)
    return None


def monitor_card(venue: Venue, command: str) -> str | None:
    if not (asked := MONITOR_CARD.match(command)):
        return ILLEGAL_FORM
    if (seat := _seat_on_pitch(venue, asked[1], asked[2])) is not None:
        show_card(venue.arena, seat, asked[3] == "red")
        venue.announce()
    return None
