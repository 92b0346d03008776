"""A client's news of one cycle, added to its `Percept` in the order in which the text comes."""

from touchline.arena.physics.angles import heading, wrap_radians
from touchline.arena.senses.body import cut_to_degrees, feel
from touchline.arena.senses.snapshot import take_snapshot
from touchline.arena.senses.vision import see, see_is_due
from touchline.arena.state import (
    LEFT_COACH,
    MAX_COACH_MESSAGES,
    NOBODY,
    Arena,
    Player,
    Words,
    includes,
    players_of,
    team_of,
)
from touchline.runtime.game.chance import below
from touchline.runtime.game.percept import (
    MAX_CALLS,
    MAX_SPEECHES,
    MAX_TYPE_CHANGES,
    UNKNOWN,
    Percept,
    Speaker,
    Team,
)
from touchline.runtime.game.pitch import LEFT, PLAYERS, RIGHT, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

FREEFORM_MIN_CLANG, FREEFORM_MAX_CLANG = 7, 8


@kernel
def _hear_announcements(arena: Arena, side: int, percept: Percept) -> None:
    """Add the referee's calls and the changes of type, as a client of `side` gets them."""
    news = arena.news
    for index in range(min(news.call_count, MAX_CALLS - percept.call_count)):
        percept.calls[percept.call_count] = news.calls[index]
        percept.call_count += 1
    for index in range(min(news.change_count, MAX_TYPE_CHANGES - percept.change_count)):
        change, player = (
            percept.changes[percept.change_count],
            arena.players[news.changes[index].seat],
        )
        percept.change_count += 1
        ours = player.side == side
        change.team, change.unum = Team.OUR if ours else Team.OPP, player.unum
        change.type_id = news.changes[index].type_id if ours else UNKNOWN


@kernel
def _hear(percept: Percept, speaker: int, unum: int, angle: float, words: Words) -> None:
    if percept.speech_count < MAX_SPEECHES:
        speech = percept.speeches[percept.speech_count]
        percept.speech_count += 1
        speech.speaker, speech.unum, speech.dir, speech.length = speaker, unum, angle, words.length
        for index in range(words.length):
            speech.text[index] = words.text[index]


@kernel
def understands_coach(player: Player) -> bool:
    return player.clang_min <= FREEFORM_MAX_CLANG and player.clang_max >= FREEFORM_MIN_CLANG


@kernel
def _pick_speaker(arena: Arena, player: Player, team: int, voices: int) -> int:
    """The attended speaker if he is among `voices`, else any one of them."""
    if player.attention != NOBODY and includes(voices, player.attention):
        return player.attention
    found, count = arena.in_sight, 0
    for seat in range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE):
        found[count] = seat
        count += includes(voices, seat)
    return found[below(player.senses, count)]


@kernel
def _hear_players(arena: Arena, seat: int, percept: Percept) -> None:
    """Hear as many of each team as capacity allows. The rest stay in `audible`."""
    player, cost = arena.players[seat], arena.rules.server.hear_decay
    if includes(arena.news.speakers, seat):
        _hear(percept, Speaker.SELF, 0, 0.0, arena.news.speeches[seat])
    player.audible &= ~(1 << seat)
    for side in (player.side, -player.side):
        team = team_of(side)
        while player.hear_capacity[team] >= cost:
            voices = player.audible & player.hears_words & players_of(side)
            if voices == 0:
                break
            other = _pick_speaker(arena, player, team, voices)
            player.audible &= ~(1 << other)
            player.hear_capacity[team] -= cost
            speaker, words = arena.players[other], arena.news.speeches[other]
            angle = cut_to_degrees(wrap_radians(heading(speaker.pos - player.pos) - player.body))
            if side == player.side:
                _hear(percept, Speaker.TEAMMATE, speaker.unum, angle, words)
            else:
                _hear(percept, Speaker.OPPONENT, 0, angle, words)


@kernel
def use_senses(arena: Arena, seat: int, percept: Percept) -> None:
    """Add what the player in `seat` feels, hears of other players, and sees."""
    server, player = arena.rules.server, arena.players[seat]
    percept.has_body = True
    feel(arena, player, percept.body)
    if server.fullstate_l if player.side == LEFT else server.fullstate_r:
        take_snapshot(arena, percept, True)
    if arena.news.speakers != 0:
        _hear_players(arena, seat, percept)
    if player.synch_see and see_is_due(player):
        percept.has_sight = True
        see(arena, seat, percept.sight)


@kernel
def sense_player(arena: Arena, seat: int, percept: Percept) -> None:
    """Add all that the player in `seat` learns from the last step."""
    player = arena.players[seat]
    squad = arena.squads[team_of(player.side)]
    _hear_announcements(arena, player.side, percept)
    for count in range(squad.messages_heard, squad.messages_due):
        if understands_coach(player):
            _hear(percept, Speaker.OUR_COACH, 0, 0.0, squad.messages[count % MAX_COACH_MESSAGES])
    use_senses(arena, seat, percept)


@kernel
def sense_coach(arena: Arena, seat: int, percept: Percept) -> None:
    """Add what a coach hears from the last step. `take_snapshot` adds what he sees."""
    side = LEFT if seat == LEFT_COACH else RIGHT
    _hear_announcements(arena, side, percept)
    for other in range(PLAYERS):
        if includes(arena.news.speakers, other):
            player, words = arena.players[other], arena.news.speeches[other]
            if player.side == side:
                _hear(percept, Speaker.TEAMMATE, player.unum, 0.0, words)
            else:
                _hear(percept, Speaker.OPPONENT, 0, 0.0, words)
