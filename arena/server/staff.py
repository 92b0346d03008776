"""The commands of online coaches, the trainer and monitors. Only a datagram's first one counts."""

import re
from collections.abc import Callable

from touchline.arena.server import control
from touchline.arena.server.control import ILLEGAL_FORM
from touchline.arena.server.desk import TRAINER
from touchline.arena.server.entries import write_answer
from touchline.arena.server.players import INT, SPEECH, pattern_of
from touchline.arena.server.session import MAX_COMPRESSION, MONITOR, Session
from touchline.arena.server.venue import SIDES, Venue, team_at
from touchline.arena.squads import Refusal, request_freeform, request_type
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import MAX_SPEECH_BYTES
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.protocol.client.referee import SIDE_LETTERS

GOALIE_NEWS_VERSION = 16
GRAPHIC_COLUMNS, GRAPHIC_ROWS, TILE_PIXELS = 32, 8, 8
MAX_TILE_BYTES = 2048

VERB = re.compile(r"\s*\(\s*([\w.+*/?<>-]+)", re.ASCII)
SWITCH = pattern_of(r"<\w+ (on|off)\b")
COMPRESSION = pattern_of(f"<compression ({INT})")
TRAINER_SAY = re.compile(rf"\s*\(\s*say\s+({SPEECH})")
FREEFORM = re.compile(rf'\s*\(\s*say\s*\(\s*freeform\s*"({SPEECH})"\s*\)\s*\)\s*')
SUBSTITUTION = pattern_of(f"<change_player_type ({INT}) (?:({INT})|goalie)")
GRAPHIC = pattern_of(r"<team_graphic <(\d{1,9}) (\d{1,9})")
XPM_LINE = re.compile(r'"[ !#-\[\]-~\t]*"')
XPM_HEADER = re.compile(r'"\s*(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s+1\s*"')

Command = Callable[[Venue, Session, str], str | None]


def obey_staff(venue: Venue, session: Session, command: str) -> None:
    verb = VERB.match(command)
    if session.seat == MONITOR:
        commands = MONITOR_COMMANDS | (SHARED_CONTROLS if venue.admits_trainer else {})
        handler = commands.get(verb[1]) if verb else None
        reply = handler(venue, session, command) if handler else ILLEGAL_FORM
    elif verb is None:
        reply = ILLEGAL_FORM
    else:
        handler = (TRAINER_COMMANDS if session.seat == TRAINER else COACH_COMMANDS).get(verb[1])
        reply = handler(venue, session, command) if handler else "(error unknown_command)"
    if reply is not None:
        venue.reply(session, reply)


def _control(action: Callable[[Venue, str], str | None]) -> Command:
    return lambda venue, _, command: action(venue, command)


def _at_step(action: Callable[[Venue, Session, str], str]) -> Command:
    """Hold a coach's command until the step, so that no race with another client can alter it."""

    def hold(venue: Venue, session: Session, command: str) -> None:
        def run() -> None:
            reply = action(venue, session, command)
            venue.announce()
            session.tell(reply)

        venue.at_step.append((session.seat, run))

    return hold


def _done(venue: Venue, session: Session, _: str) -> None:
    venue.note_done(session)


def _bye(venue: Venue, session: Session, _: str) -> None:
    venue.drop(session)


def _look(venue: Venue, session: Session, _: str) -> str:
    return venue.mail(write_answer(venue.desks, session.seat)).decode()


def _team_names(venue: Venue, session: Session, _: str) -> str:
    named = (team for team, name in enumerate(venue.names) if name)
    teams = "".join(f" (team {'lr'[team]} {venue.team_name(team, session)})" for team in named)
    return f"(ok team_names{teams})\n"


def _eye(venue: Venue, session: Session, command: str) -> str:
    if not (asked := SWITCH.match(command)):
        return ILLEGAL_FORM
    venue.desk.eyes[session.seat] = session.thinks = asked[1] == "on"
    if not session.thinks:
        venue.note_done(session)
    return f"(ok eye {asked[1]})"


def _ear(venue: Venue, session: Session, command: str) -> str:
    if not (asked := SWITCH.match(command)):
        return ILLEGAL_FORM
    session.listens = asked[1] == "on"
    return f"(ok ear {asked[1]})"


def _compression(venue: Venue, session: Session, command: str) -> str | None:
    asked = COMPRESSION.match(command)
    if asked is None or int(asked[1]) > MAX_COMPRESSION:
        return ILLEGAL_FORM
    venue.reply(session, f"(ok compression {int(asked[1])})")
    session.set_compression(int(asked[1]))
    return None


def _trainer_say(venue: Venue, _: Session, command: str) -> str:
    if not (asked := TRAINER_SAY.match(command)):
        return ILLEGAL_FORM
    words = asked[1].removesuffix(")")[: venue.arena.rules.server.say_coach_msg_size]
    venue.trainer_speech.append(words)
    for coach in venue.clients(PLAYERS, TRAINER):
        coach.tell(f"(hear {venue.time} referee {words})")
    if trainer := venue.listening_trainer():
        trainer.tell(f'(hear {venue.time} referee "{words}")')
    return "(ok say)"


def _refused(refusal: Refusal) -> str:
    grade = "error" if refusal >= Refusal.OUT_OF_RANGE_PLAYER_TYPE else "warning"
    return f"({grade} {refusal.name.lower()})"


def _coach_say(venue: Venue, session: Session, command: str) -> str:
    asked = FREEFORM.fullmatch(command)
    if asked is None or len(asked[1]) > MAX_SPEECH_BYTES:
        return _refused(Refusal.COULD_NOT_PARSE_SAY)
    venue.set_speech(session.seat, asked[1])
    refusal = request_freeform(venue.arena, team_at(session.seat))
    return _refused(refusal) if refusal else "(ok say)"


def _substitution(venue: Venue, session: Session, command: str) -> str:
    if not (asked := SUBSTITUTION.match(command)):
        return ILLEGAL_FORM
    team, unum = team_at(session.seat), int(asked[1])
    if asked[2] is None:
        return _appoint_goalie(venue, team, unum)
    refusal = request_type(venue.arena, team, unum, int(asked[2]))
    return _refused(refusal) if refusal else f"(ok change_player_type {unum} {int(asked[2])})"


def _appoint_goalie(venue: Venue, team: int, unum: int) -> str:
    if venue.arena.mode == Call.PLAY_ON:
        return "(warning cannot_change_goalie_while_playon)"
    if venue.arena.mode in (Call.PENALTY_READY, Call.PENALTY_TAKEN):
        return "(warning cannot_change_goalie_while_penalty_taken)"
    sessions = venue.clients(team * TEAM_SIZE, (team + 1) * TEAM_SIZE)
    players = {each.seat % TEAM_SIZE + 1: venue.arena.players[each.seat] for each in sessions}
    if any(player.goalie for player in players.values()):
        return "(error goalie_already_exists)"
    if unum not in players:
        return _refused(Refusal.NO_SUCH_PLAYER)
    players[unum].goalie = True
    news = f"(change_player_type {SIDE_LETTERS[SIDES[team]]} {unum} goalie)"
    for session in venue.clients(end=TRAINER):
        if session.version >= GOALIE_NEWS_VERSION:
            session.tell(news)
    for monitor in venue.monitors:
        venue.reply(monitor, news)
    return f"(ok change_player_type {unum} goalie)"


def _team_graphic(venue: Venue, session: Session, command: str) -> str:
    """One tile of a team's logo, in XPM, for monitors and the game log."""
    if venue.arena.mode != Call.BEFORE_KICK_OFF:
        return "(warning only_before_kick_off)"
    if not (asked := GRAPHIC.match(command)):
        return ILLEGAL_FORM
    x, y, lines = int(asked[1]), int(asked[2]), XPM_LINE.findall(command[:MAX_TILE_BYTES])
    if x >= GRAPHIC_COLUMNS or y >= GRAPHIC_ROWS:
        return "(warning invalid_tile_location)"
    header = XPM_HEADER.fullmatch(lines[0]) if lines else None
    if header is None or len(lines) != 1 + int(header[3]) + int(header[2]):
        return "(error invalid_xpm_data)"
    if int(header[1]) != TILE_PIXELS or int(header[2]) != TILE_PIXELS:
        return "(warning invalid_tile_size)"
    team, pixels = team_at(session.seat), " ".join(lines).replace("\t", " ")
    message = f"(team_graphic_{SIDE_LETTERS[SIDES[team]]} ({x} {y} {pixels})"  # sic: left open
    if (team, x, y) not in venue.graphics:
        venue.log_message(message)
    venue.graphics[team, x, y] = message
    return f"(ok team_graphic {x} {y})"


SHARED_CONTROLS: dict[str, Command] = {
    action.__name__: _control(action)
    for action in (
        control.start,
        control.change_mode,
        control.move,
        control.recover,
        control.check_ball,
    )
}
_WATCHING: dict[str, Command] = {
    "done": _done,
    "look": _look,
    "eye": _eye,
    "team_names": _team_names,
    "check_ball": _control(control.check_ball),
    "compression": _compression,
}
TRAINER_COMMANDS: dict[str, Command] = {
    **_WATCHING,
    **SHARED_CONTROLS,
    "ear": _ear,
    "say": _trainer_say,
    "change_player_type": _control(control.change_player_type),
}
COACH_COMMANDS: dict[str, Command] = {
    **_WATCHING,
    "bye": _bye,
    "say": _at_step(_coach_say),
    "change_player_type": _at_step(_substitution),
    "team_graphic": _team_graphic,
}
MONITOR_COMMANDS: dict[str, Command] = {
    "dispbye": _bye,
    "dispstart": _control(control.monitor_start),
    "dispfoul": _control(control.monitor_foul),
    "dispplayer": _control(control.monitor_player),
    "dispdiscard": _control(control.monitor_discard),
    "dispcard": _control(control.monitor_card),
    "compression": _compression,
}
