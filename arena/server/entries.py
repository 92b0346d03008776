"""The server's ways into compiled code. Those that write return the length of the desk's mail."""

from touchline.arena.physics.head import change_view
from touchline.arena.referee.contact import settle
from touchline.arena.senses.body import feel
from touchline.arena.senses.news import use_senses
from touchline.arena.senses.snapshot import take_snapshot
from touchline.arena.senses.vision import see, see_is_due
from touchline.arena.server.desk import (
    CLIENTS,
    NEXT_CLIENT,
    TRAINER,
    Desk,
    empty_mail,
    mark_mail,
    move_to_mail,
    post,
)
from touchline.arena.server.frames import write_objects
from touchline.arena.server.fullstate import write_fullstate
from touchline.arena.state import FOCUS_VERSION, LEFT_COACH, includes, team_of
from touchline.arena.step import open_cycle, step
from touchline.runtime.game.orders import Verb
from touchline.runtime.game.percept import forget
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array
from touchline.runtime.protocol.server.commands import NO_VERB, read_commands
from touchline.runtime.protocol.server.forms import TeamName, fill
from touchline.runtime.protocol.server.senses import (
    write_body,
    write_sight,
    write_speech,
)
from touchline.runtime.protocol.server.snapshot import write_snapshot
from touchline.runtime.protocol.text import load, put, word

ALL_READ = -1
TEAMMATE_VOICE, OPPONENT_VOICE = word("(hear # our #)"), word("(hear # opp)")
MOVED_OFFSIDE = word("(warning moving_to_opponent_field)")
MOVED_TOO_OFTEN = word("(error too_many_moves)")


@entry
def take_commands(desks: Array[Desk], seat: int, datagram: bytes) -> tuple[bool, int, int]:
    """Read a player's commands.

    Return whether he is done, where reading stopped, and the length of what he said, if anything.
    """
    arena, text = desks[0].arena, desks[0].text
    orders, said = arena.orders[seat], 0
    load(text, datagram)
    earlier = orders.count
    done = read_commands(text, orders, arena.players[seat].side, arena.rules.server.say_msg_size)
    for index in range(earlier, orders.count):
        if orders.commands[index].verb == Verb.SAY:
            said = orders.speech_length
    return done, text.at if text.failed else ALL_READ, said


@entry
def take_step(desks: Array[Desk]) -> tuple[int, int, bool]:
    """Step. Return the time, the stopped cycles, and whether there is anything to announce."""
    arena = desks[0].arena
    step(arena)
    items = arena.news.call_count + arena.news.change_count
    for team in range(2):
        items += arena.squads[team].messages_due - arena.squads[team].messages_heard
    return arena.time, arena.stopped, items > 0


@entry
def settle_now(desks: Array[Desk]) -> None:
    """Resolve the collisions and walls that a trainer's or monitor's command has caused."""
    settle(desks[0].arena)


@kernel
def _name_for(desk: Desk, team: int, watcher: int) -> TeamName:
    own = watcher == TRAINER or watcher == LEFT_COACH + team
    return desk.names[team] if own else desk.public_names[team]


@kernel
def _post_sight(desk: Desk, seat: int) -> None:
    player = desk.arena.players[seat]
    ours, theirs = desk.names[team_of(player.side)], desk.public_names[team_of(-player.side)]
    write_sight(desk.text, desk.percept.sight, ours, theirs, player.low_quality)
    post(desk)


@kernel
def _post_lost_speech(desk: Desk, seat: int) -> None:
    """With partial hearing on, a player learns who else spoke, though not what."""
    arena, player = desk.arena, desk.arena.players[seat]
    for other in range(PLAYERS):
        speaker = arena.players[other]
        full = player.hear_capacity[team_of(speaker.side)] < arena.rules.server.hear_decay
        if full and includes(player.audible & player.hears_voices, other):
            if speaker.side == player.side:
                fill(desk.text, TEAMMATE_VOICE, (arena.time, speaker.unum))
            else:
                fill(desk.text, OPPONENT_VOICE, (arena.time,))
            post(desk)


@entry
def write_senses(desks: Array[Desk]) -> int:
    """Write every client's regular messages of this cycle, and open the next cycle."""
    desk = desks[0]
    arena, text, percept = desk.arena, desk.text, desk.percept
    empty_mail(desk)
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if player.present:
            forget(percept)
            use_senses(arena, seat, percept)
            if player.moved_offside or player.moved_too_often:
                put(text, MOVED_OFFSIDE if player.moved_offside else MOVED_TOO_OFTEN)
                post(desk)
            write_body(text, percept.body, player.version >= FOCUS_VERSION)
            post(desk)
            if percept.has_snapshot:
                write_fullstate(text, arena, seat, percept)
                post(desk)
            for index in range(percept.speech_count):
                write_speech(text, arena.time, percept.speeches[index])
                post(desk)
            if player.audible & player.hears_voices != 0:
                _post_lost_speech(desk, seat)
            if percept.has_sight:
                _post_sight(desk, seat)
        mark_mail(desk, NEXT_CLIENT)
    take_snapshot(arena, percept, False)
    for watcher in range(PLAYERS, CLIENTS):
        if desk.eyes[watcher]:
            left, right = _name_for(desk, 0, watcher), _name_for(desk, 1, watcher)
            write_snapshot(text, percept.snapshot, left, right, False)
            post(desk)
        mark_mail(desk, NEXT_CLIENT)
    open_cycle(arena)
    return desk.mail_length


@entry
def write_legacy_sights(desks: Array[Desk]) -> int:
    """One tick of the timer that serves the players without synchronous see."""
    desk, arena = desks[0], desks[0].arena
    empty_mail(desk)
    for seat in range(PLAYERS):
        player, orders = arena.players[seat], arena.orders[seat]
        if player.present and not player.synch_see:
            for index in range(orders.count):  # for them a change of view cannot wait for the step
                command = orders.commands[index]
                if command.verb == Verb.CHANGE_VIEW:
                    change_view(arena.rules.server, player, int(command.first), command.second != 0)
                    command.verb = NO_VERB
            if see_is_due(player):
                see(arena, seat, desk.percept.sight)
                _post_sight(desk, seat)
        mark_mail(desk, NEXT_CLIENT)
    return desk.mail_length


@entry
def write_answer(desks: Array[Desk], seat: int) -> int:
    """Write the answer to a player's `(sense_body)`, or to a coach's or trainer's `(look)`."""
    desk = desks[0]
    arena, percept = desk.arena, desk.percept
    empty_mail(desk)
    if seat < PLAYERS:
        feel(arena, arena.players[seat], percept.body)
        write_body(desk.text, percept.body, arena.players[seat].version >= FOCUS_VERSION)
    else:
        take_snapshot(arena, percept, False)
        left, right = _name_for(desk, 0, seat), _name_for(desk, 1, seat)
        write_snapshot(desk.text, percept.snapshot, left, right, True)
    move_to_mail(desk)
    return desk.mail_length


@entry
def write_frame(desks: Array[Desk], version: int) -> int:
    """Write the objects of a `show`, for a monitor of `version`."""
    desk = desks[0]
    empty_mail(desk)
    write_objects(desk.text, desk.arena, version)
    move_to_mail(desk)
    return desk.mail_length
