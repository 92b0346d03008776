"""What to say, and whom to listen to. A player hears one teammate a cycle, so few speak."""

from touchline.agents.mind import Mind, Task
from touchline.agents.world.model import NOBODY, Possession, World
from touchline.agents.world.speech import Topic, ball_field, player_field, say
from touchline.runtime.game.geometry import Vec, capped, dot, length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.percept import Team
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

REPORT_BALL_WITHIN = 14.0  # m: from farther off, a listener's own eyes are as good
CALL_FOR_BALL_WITHIN = 32.0  # m
CALL_PERIOD = 3  # cycles; callers take turns
MAX_BEHIND_BALL = 6.0  # m
REPORT_AGE = 1


@kernel
def _nearest_opponent_field(world: World, point: Vec) -> int:
    """A field for the freshly seen opponent nearest to `point`; for ourselves if there is none."""
    best, least = world.me.slot, 1e9
    for slot in range(TEAM_SIZE, PLAYERS):
        gap = world.players[slot].pos - point
        if world.players[slot].age <= REPORT_AGE and dot(gap, gap) < least:
            best, least = slot, dot(gap, gap)
    player = world.players[best]
    return player_field(best, player.pos + player.vel, player.age)


@kernel
def talk(mind: Mind) -> None:
    world, act, choice = mind.world, mind.act, mind.choice
    me, ball, race, server = world.me, world.ball, world.race, world.rules.server
    first = race.mine <= race.mate_cycles
    wanted = NOBODY if first and world.possession == Possession.OURS else race.mate
    if wanted != me.attending:
        team = Team.UNKNOWN if wanted == NOBODY else Team.OUR
        order(mind.orders, Verb.ATTENTION_TO, float(team.value), float(wanted + 1))
    if world.game.mode != Call.PLAY_ON and not act.kicks:
        return

    myself = player_field(me.slot, act.next_pos, 0)
    velocity = capped(ball.vel + act.ball_push, server.ball_speed_max)
    if me.kickable or (first and ball.vel_age == 0 and me.ball_dist < REPORT_BALL_WITHIN):
        state = ball_field(ball.pos + velocity, velocity * server.ball_decay)
        if choice.task == Task.PASS and world.called_pass.tick == world.game.tick:
            called = world.called_pass
            say(
                mind.orders,
                Topic.PASS.value,
                state,
                player_field(called.receiver, called.target, 0),
            )
        elif me.kickable and ball.within_reach_of == NOBODY:
            say(mind.orders, Topic.OWN_BALL.value, state, myself)
        else:
            ours = world.possession == Possession.OURS
            player = myself if ours else _nearest_opponent_field(world, ball.pos)
            say(mind.orders, Topic.BALL.value, state, player)
    elif world.possession == Possession.OURS and (world.game.tick + me.slot) % CALL_PERIOD == 0:
        offset = act.next_pos - race.point
        if offset.real > -MAX_BEHIND_BALL and length(offset) < CALL_FOR_BALL_WITHIN:
            marker = _nearest_opponent_field(world, act.next_pos)
            say(mind.orders, Topic.PLAYERS.value, myself, marker)
