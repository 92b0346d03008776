"""The true picture, from a server's `see_global` or `fullstate`.

Those do not say whether a tackle or a shoot-out catch came off, so that is read from the motion.
"""

from touchline.agents.drills.picture import Figure, Picture, figure, note_body, player_count
from touchline.runtime.game.geometry import Vec, dot, length, wrap
from touchline.runtime.game.modes import Call, is_play_mode
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.percept import Percept, PlayerSnapshot
from touchline.runtime.game.pitch import LEFT
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array
from touchline.trainer.drills.episode import Episode, measure, seat_of

# In m per cycle: a push on the ball that noise and a collision do not explain, and one away from a
# tackler that a kick in the same cycle does not. In `lane` they misjudge 1 episode in 200.
CLEAR_PUSH, FORWARD_PUSH = 0.6, 0.3
PRECISION = 1e-3  # m


@kernel
def _has_caught(truth: Picture, keeper: Figure, rules: Rules) -> bool:
    """A catch stops him dead against the ball, which may then roll into him."""
    touching = rules.types[0].player_size + rules.server.ball_size
    at_catch = abs(length(keeper.pos - truth.ball_before) - touching) < PRECISION
    now = abs(length(keeper.pos - truth.ball) - touching) < PRECISION
    return keeper.goalie and keeper.vel == 0j and (at_catch or now)


@kernel
def _has_tackled(player: Figure, shown: PlayerSnapshot, push: Vec, kicked: bool) -> bool:
    """`player` is as he was a cycle ago. A tackle with the foul flag leaves no mark if it works."""
    if player.frozen or player.tackle_chance == 0.0:
        return False
    if kicked:
        return shown.tackling and dot(push, player.heading) > FORWARD_PUSH
    return length(push) > CLEAR_PUSH


@kernel
def _follow_referee(truth: Picture, percept: Percept) -> bool:
    """True if he has stopped play for a reason that the picture does not show."""
    explained, stopped = False, False
    for heard in percept.calls[: percept.call_count]:
        if heard.call == Call.GOALIE_CATCH_BALL:
            truth.defenders[0].caught = explained = True
        elif heard.call == Call.KICK_IN or Call.CORNER_KICK <= heard.call <= Call.GOAL:
            truth.goal = heard.call == Call.GOAL and truth.ball.real < 0.0
            truth.out, explained = not truth.goal, True
        elif heard.call == Call.FOUL_CHARGE:
            truth.defenders[truth.defender_count - 1].tackled = explained = True
        else:
            stopped = stopped or is_play_mode(heard.call)
    return stopped and not explained


@entry
def read_picture(episodes: Array[Episode], percepts: Array[Percept], rules: Array[Rules]) -> bool:
    """Move the true picture on to the percept's snapshot. True if the referee has interfered."""
    episode, snapshot = episodes[0], percepts[0].snapshot
    truth, side = episode.truth, episode.side
    rolled_to = truth.ball + truth.ball_vel
    truth.ball_before = truth.ball if truth.cycle > 0 else snapshot.ball_pos * side
    truth.ball, truth.ball_vel = snapshot.ball_pos * side, snapshot.ball_vel * side
    push, kicked = truth.ball - rolled_to if truth.cycle > 0 else 0j, False
    for index in range(player_count(truth)):
        kicked = kicked or snapshot.players[seat_of(truth, index, side)].kicking
    for index in range(player_count(truth)):
        player, shown = figure(truth, index), snapshot.players[seat_of(truth, index, side)]
        player.tackled = _has_tackled(player, shown, push, kicked)
        player.pos, player.vel = shown.pos * side, shown.vel * side
        note_body(player, shown.body if side == LEFT else wrap(shown.body + 180.0))
        player.stamina, player.effort, player.capacity = shown.stamina, shown.effort, shown.capacity
        player.frozen = shown.tackling or shown.fouled
        player.caught = _has_caught(truth, player, rules[0])
    measure(truth, rules[0])
    return truth.cycle > 0 and _follow_referee(truth, percepts[0])
