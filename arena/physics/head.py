"""The commands that leave the body free: neck, view, focus, arm, attention and speech."""

import math

from touchline.arena.physics.angles import unit, wrap_radians
from touchline.arena.state import LONG_AGO, NOBODY, Arena, Player, Words, team_of
from touchline.runtime.game.geometry import clamp, dot
from touchline.runtime.game.orders import Orders
from touchline.runtime.game.parameters import ServerParam
from touchline.runtime.game.percept import Team, ViewWidth
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

MAX_FOCUS_DIST = 40.0


@kernel
def view_angle(server: ServerParam, player: Player) -> float:
    """The width of the view, in radians."""
    share = 2 * player.view_width / 3.0 if player.synch_see else (1 << player.view_width) / 4.0
    return math.radians(server.visible_angle) * share


@kernel
def is_pointing(arena: Arena, player: Player) -> bool:
    return arena.steps - player.pointed_at < arena.rules.server.point_to_duration


@kernel
def turn_neck(server: ServerParam, player: Player, moment: float) -> None:
    if not player.neck_busy:
        player.neck_busy = True
        player.counts.turn_neck += 1
        neck = player.neck + math.radians(clamp(moment, server.minneckmoment, server.maxneckmoment))
        low, high = math.radians(server.minneckang), math.radians(server.maxneckang)
        player.next_neck = clamp(neck, low, high)


@kernel
def _aim_focus(server: ServerParam, player: Player, angle: float) -> None:
    edge = view_angle(server, player) * 0.5
    player.focus_dir = clamp(wrap_radians(angle), -edge, edge)


@kernel
def change_view(server: ServerParam, player: Player, width: int, low_quality: bool) -> None:
    if ViewWidth.NARROW <= width <= ViewWidth.WIDE and not (low_quality and player.synch_see):
        player.view_width, player.low_quality = width, low_quality
        player.counts.change_view += 1
        _aim_focus(server, player, player.focus_dir)


@kernel
def change_focus(server: ServerParam, player: Player, farther: float, moment: float) -> None:
    player.focus_dist = clamp(player.focus_dist + farther, 0.0, MAX_FOCUS_DIST)
    player.counts.change_focus += 1
    _aim_focus(server, player, player.focus_dir + math.radians(moment))


@kernel
def point(arena: Arena, player: Player, on: bool, dist: float, angle: float) -> None:
    if arena.steps - player.pointed_at >= arena.rules.server.point_to_ban:
        player.counts.pointto += 1
        player.pointed_at = arena.steps if on else LONG_AGO
        aim = player.body + player.neck + math.radians(angle)
        player.arm_target = player.pos + unit(aim) * dist


@kernel
def attend(arena: Arena, seat: int, team: int, unum: int) -> None:
    player, speaker = arena.players[seat], NOBODY
    if team != Team.UNKNOWN:
        squad = team_of(player.side if team == Team.OUR else -player.side)
        speaker = squad * TEAM_SIZE + unum - 1
        if speaker == seat or not 1 <= unum <= arena.squads[squad].joined:
            return
    player.attention = speaker
    player.counts.attentionto += 1


@kernel
def note_words(words: Words, orders: Orders, time: int) -> None:
    words.time, words.length = time, orders.speech_length
    for index in range(orders.speech_length):
        words.text[index] = orders.speech[index]


@kernel
def say(arena: Arena, seat: int) -> None:
    """Who is within earshot is settled now; they hear it after the step."""
    server, speaker = arena.rules.server, arena.players[seat]
    if arena.orders[seat].speech_length > server.say_msg_size:
        return
    speaker.counts.say += 1
    arena.news.speakers |= 1 << seat
    note_words(arena.news.speeches[seat], arena.orders[seat], arena.time)
    place, earshot2 = speaker.pos, server.audio_cut_dist * server.audio_cut_dist
    for other in range(PLAYERS):
        listener = arena.players[other]
        gap = listener.pos - place
        listener.audible |= int(dot(gap, gap) <= earshot2) << seat
