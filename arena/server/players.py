"""The players' rare commands, which compiled code leaves unread."""

import re
from collections.abc import Callable

from touchline.arena.server.entries import write_answer
from touchline.arena.server.session import MAX_COMPRESSION, Session
from touchline.arena.server.venue import SIDES, Venue, team_at
from touchline.arena.state import ALL_PLAYERS, LEFT_COACH, players_of
from touchline.runtime.game.orders import Verb
from touchline.runtime.game.percept import Team
from touchline.runtime.protocol.server.commands import SPEECH_LETTERS, append

INT = r"[-+]?\d{1,9}"
REAL = r"[-+]?(?:\d{1,99}|\d{0,99}\.\d{1,99})(?:[eE][-+]?\d{1,9})?"
NAME = r"[\w-]+"
SPEECH = f"[{re.escape(SPEECH_LETTERS)}]+"

Handler = Callable[..., None]
_COMMANDS: list[tuple[re.Pattern[str], Handler]] = []


def pattern_of(form: str) -> re.Pattern[str]:
    """A regular expression in which `<` and `>` are brackets and a space is any white space."""
    spaced = form.replace(" <", "<").replace(" ", r"\s+")
    return re.compile(spaced.replace("<", r"\s*\(\s*").replace(">", r"\s*\)"), re.ASCII)


def _command(pattern: re.Pattern[str]) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _COMMANDS.append((pattern, handler))
        return handler

    return register


def obey_player(venue: Venue, session: Session, text: str) -> int | None:
    """Carry out the command at the start of `text`. Return its length, or None if it is illegal."""
    for pattern, handler in _COMMANDS:
        if match := pattern.match(text):
            handler(venue, session, *match.groups())
            return match.end()
    return None


def clang_message(venue: Venue, seat: int, coach: Session) -> str:
    """How a coach learns which versions of its language a player understands."""
    player = venue.arena.players[seat]
    name = venue.player_name(seat, coach)
    return f"(clang (ver {name} {player.clang_min} {player.clang_max}))"


@_command(pattern_of("<bye>"))
def _bye(venue: Venue, session: Session) -> None:
    venue.drop(session)


@_command(pattern_of("<sense_body>"))
def _sense_body(venue: Venue, session: Session) -> None:
    session.send(venue.mail(write_answer(venue.desks, session.seat)) + b"\0")


@_command(pattern_of("<score>"))
def _score(venue: Venue, session: Session) -> None:
    squads, team = venue.arena.squads, team_at(session.seat)
    session.tell(f"(score {venue.time} {squads[team].goals} {squads[1 - team].goals})")


@_command(pattern_of("<synch_see>"))
def _synch_see(venue: Venue, session: Session) -> None:
    player = venue.arena.players[session.seat]
    player.synch_see, player.low_quality = True, False
    venue.legacy_viewers.discard(session)
    session.tell("(ok synch_see)")


@_command(pattern_of("<gaussian_see>"))
def _gaussian_see(venue: Venue, session: Session) -> None:
    venue.arena.players[session.seat].gaussian_see = True
    session.tell("(ok gaussian_see)")


@_command(pattern_of(f"<compression ({INT})>"))
def _compression(_: Venue, session: Session, level: str) -> None:
    if int(level) <= MAX_COMPRESSION:
        session.tell(f"(ok compression {int(level)})")
        session.set_compression(int(level))


@_command(pattern_of(f"<clang <ver ({INT}) ({INT})>>"))
def _clang(venue: Venue, session: Session, low: str, high: str) -> None:
    player = venue.arena.players[session.seat]
    player.clang_min, player.clang_max = int(low), int(high)
    session.tell(f"(ok clang (ver {int(low)} {int(high)}))")
    if coach := venue.seats[LEFT_COACH + team_at(session.seat)]:
        coach.tell(clang_message(venue, session.seat, coach))


@_command(pattern_of(f"<ear <(on|off)(?: ({NAME}))??(?: (partial|complete|p|c))?>>"))
def _ear(venue: Venue, session: Session, switch: str, name: str | None, part: str | None) -> None:
    player, own = venue.arena.players[session.seat], team_at(session.seat)
    speakers = ALL_PLAYERS
    if name is not None:
        teams = {"our": own, "opp": 1 - own, "l": 0, "left": 0, "r": 1, "right": 1}
        team = teams.get(name, venue.team_named(name))
        if team is None:
            session.tell(f"(error no team with name {name})")
            return
        speakers = players_of(SIDES[team])
    wanted = speakers if switch == "on" else 0
    if part not in ("partial", "p"):
        player.hears_words = player.hears_words & ~speakers | wanted
    if part not in ("complete", "c"):
        player.hears_voices = player.hears_voices & ~speakers | wanted


@_command(pattern_of(f"<attentionto (?!off\\b)({NAME}) ({INT})>"))
def _attention_by_name(venue: Venue, session: Session, name: str, unum: str) -> None:
    if (team := venue.team_named(name)) is not None:
        whose = Team.OUR if team == team_at(session.seat) else Team.OPP
        append(venue.arena.orders[session.seat], Verb.ATTENTION_TO, whose, int(unum))


# Without quotes the words run to the last bracket they can, swallowing any commands on the way.
@_command(re.compile(rf"\s*\(say ({SPEECH})\)"))
def _unquoted_say(venue: Venue, session: Session, words: str) -> None:
    if len(words) <= venue.arena.rules.server.say_msg_size:
        venue.set_speech(session.seat, words)
        venue.overhear(session.seat, len(words))
        append(venue.arena.orders[session.seat], Verb.SAY, 0.0, 0.0)


@_command(pattern_of(f"<long_kick {REAL} {REAL}>"))
def _long_kick(_: Venue, __: Session) -> None:
    """rcssserver accepts it and does nothing."""
