"""Following the referee, and the player types that the server and our coach announce."""

from touchline.agents.world.model import OURS, Ability, Game, World
from touchline.runtime.game.modes import Call, is_play_mode
from touchline.runtime.game.motion import kickable_area, top_speed
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, Rules
from touchline.runtime.game.percept import UNKNOWN, HeardCall, Percept, Team
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# An opponent of unknown type is taken to be this much better than the default type.
UNKNOWN_TYPE_EDGE = 1.03


@kernel
def describe(ability: Ability, rules: Rules, type_id: int) -> None:
    """Fill `ability` for a player type, which may be UNKNOWN."""
    server, kind = rules.server, rules.types[max(type_id, 0)]
    edge = UNKNOWN_TYPE_EDGE if type_id == UNKNOWN else 1.0
    ability.kickable = kickable_area(server, kind) * edge
    ability.catchable = server.catchable_area_l * (2.0 - kind.catchable_area_l_stretch)
    ability.push = server.max_dash_power * kind.dash_power_rate * kind.effort_max * edge
    ability.top_speed = top_speed(server, kind) * edge
    ability.pace = 1.0 / ability.top_speed
    ability.decay, ability.coast = kind.player_decay, 1.0 / (1.0 - kind.player_decay)
    ability.side_rate = server.side_dash_rate
    ability.back_rate = server.back_dash_rate


@kernel
def set_type(world: World, slot: int, type_id: int) -> None:
    if UNKNOWN <= type_id < min(world.rules.player.player_types, MAX_PLAYER_TYPES):
        describe(world.players[slot].ability, world.rules, type_id)
        if slot == world.me.slot:
            world.me.type_id = max(type_id, 0)


@kernel
def follow_call(game: Game, heard: HeardCall) -> None:
    team = heard.side * game.side
    if heard.call == Call.GOALIE_CATCH_BALL:
        game.ball_held = True
    elif heard.call == Call.PENALTY_ONFIELD:
        game.shoot_out_goal = heard.side
    elif is_play_mode(heard.call):
        game.mode, game.mode_team, game.mode_tick = heard.call, team, game.tick
        game.ball_held = game.ball_held and heard.call == Call.FREE_KICK
    if heard.call == Call.GOAL and team == OURS:
        game.our_goals = heard.number
    elif heard.call == Call.GOAL:
        game.their_goals = heard.number
    elif heard.call == Call.PENALTY_SETUP:
        # Both teams use one goal. Turning the frame lets takers and goalies play as they always do.
        game.frame = -team * game.shoot_out_goal if game.shoot_out_goal else game.side
        game.our_penalties += team == OURS


@kernel
def follow_announcements(world: World, percept: Percept) -> None:
    for index in range(percept.call_count):
        heard = percept.calls[index]
        follow_call(world.game, heard)
        if heard.call == Call.RED_CARD and 1 <= heard.number <= TEAM_SIZE:
            first = 0 if heard.side == world.game.side else TEAM_SIZE
            world.players[first + heard.number - 1].sent_off = True
    for index in range(percept.change_count):
        change = percept.changes[index]
        if 1 <= change.unum <= TEAM_SIZE:
            first = 0 if change.team == Team.OUR else TEAM_SIZE
            set_type(world, first + change.unum - 1, change.type_id)
