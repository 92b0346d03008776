"""Getting to a place or to the ball, and not running out of stamina on the way."""

from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Tactics
from touchline.agents.skills.body import dash_by, face, steer
from touchline.agents.world.model import HORIZON, THEIR_GOAL, World
from touchline.agents.world.race import CONTROL_MARGIN, arrival, coasted, ways_to_go
from touchline.runtime.game.conduct import half_cycles
from touchline.runtime.game.geometry import Vec, clamp, direction, dot, length, with_length, wrap
from touchline.runtime.jit.decorators import kernel

EFFORT_MARGIN = 150.0  # stamina kept above the level at which effort and recovery start to fall
RESTED_MARGIN = 800.0  # stamina to regain before a rest ends
RESTING_POWER_SHARE = 0.5  # of the recovery per cycle
FRESH_SHARE = 0.85  # of full stamina: above it, saving would only waste recovery
FRESH_URGENCY = 0.5
OVERSPENT_SHARE = 0.2  # of the recovery: an allowance this far short of it means rest
SPRINT_URGENCY = 0.95  # the most that still gives way to tiredness; at 1 nothing is held back
HURRIED_POWER = 85.0
FACING_TOLERANCE = 0.94  # cosine: 20 degrees
TRAP_DISTANCE = 0.65  # m from the body at which the ball is best received
TRAP_MARGIN = 0.3  # m inside the kickable area that makes a further dash needless
BALL_DOUBT_PER_METRE = 0.02  # of its remaining way
MAX_BALL_DOUBT = 0.3  # m
PATIENT_CYCLES = 6  # how much later than its earliest chance an interception may be
COLLISION_GAP = 0.75 * TRAP_DISTANCE
SHORTEST_WAY = 0.01  # m
SHUFFLE_DISTANCE = 1.0  # m: so short a way is never worth steering for
# Cycles that keeping the body's direction may cost. Sideways dashes waste stamina.
HURRIED_SPARE, UNHURRIED_SPARE = 0.5, -1.0
RECEIVING_CYCLES = 2  # from then on the body turns upfield
CONTESTED_WITHIN = 2  # cycles
MAX_JOG_URGENCY = 0.9


@kernel
def sprint_power(world: World) -> float:
    """The most power that leaves effort and recovery unharmed."""
    me, server = world.me, world.rules.server
    if me.capacity == 0.0:
        return server.max_dash_power
    floor = server.stamina_max * max(server.effort_dec_thr, server.recover_dec_thr)
    return clamp(me.stamina - floor - EFFORT_MARGIN, 0.0, server.max_dash_power)


@kernel
def _allowance(world: World) -> float:
    """The stamina per cycle that can be spent until the half ends, given the capacity left."""
    me, server = world.me, world.rules.server
    recovery = world.rules.types[me.type_id].stamina_inc_max
    half = half_cycles(server)
    if server.stamina_capacity < 0.0 or half <= 0:
        return recovery
    spare = me.capacity + me.stamina - server.stamina_max * server.effort_dec_thr
    return clamp(spare / (half - world.game.time % half), 0.0, recovery)


@kernel
def paced_power(mind: Mind, tactics: Tactics, urgency: float) -> float:
    """Power for a run off the ball: from each cycle's recovery, at `urgency` 0, to all at 1."""
    world, plan = mind.world, mind.plan
    me, server = world.me, world.rules.server
    plan.resting = me.stamina < tactics.stamina_reserve + (RESTED_MARGIN if plan.resting else 0.0)
    recovery = _allowance(world)
    # Falls from 1 to 0 as the allowance sinks below what the player's type recovers.
    share = recovery / world.rules.types[me.type_id].stamina_inc_max
    thrift = max(1.0 - (1.0 - share) / OVERSPENT_SHARE, 0.0)
    if urgency < 1.0 and (plan.resting or thrift == 0.0):
        resting = RESTING_POWER_SHARE + (1.0 - RESTING_POWER_SHARE) * urgency
        return min(recovery * resting, sprint_power(world))
    if me.stamina > FRESH_SHARE * server.stamina_max:
        urgency = max(urgency, FRESH_URGENCY)
    if urgency < 1.0:
        urgency *= thrift
    return min(recovery + urgency * (server.max_dash_power - recovery), sprint_power(world))


@kernel
def _go(mind: Mind, offset: Vec, reach: float, power: float, spare_cycles: float) -> None:
    """Head for `offset`, keeping the body's direction if that costs at most `spare_cycles`."""
    world = mind.world
    player, distance = world.players[world.me.slot], length(offset)
    cosine = dot(offset, player.heading) / distance
    steering, sidestepping = ways_to_go(player.ability, max(distance - reach, SHORTEST_WAY), cosine)
    if sidestepping <= steering + spare_cycles and (
        cosine < FACING_TOLERANCE or distance < SHUFFLE_DISTANCE
    ):
        dash_by(mind, offset, power)
    else:
        steer(mind, wrap(direction(offset) - world.me.body), power)


@kernel
def run_to(mind: Mind, target: Vec, tolerance: float, power: float, watch: Vec) -> None:
    """Run to within `tolerance` of `target`, and then face `watch`."""
    player = mind.world.players[mind.world.me.slot]
    mind.choice.target = target
    offset = target - coasted(player, HORIZON)
    if length(offset) > tolerance and power > 0.0:
        _go(mind, offset, 0.0, power, HURRIED_SPARE if power > HURRIED_POWER else UNHURRIED_SPARE)
    elif dot(with_length(watch - player.pos, 1.0), player.heading) < FACING_TOLERANCE:
        face(mind, watch)


@kernel
def _meeting_cycle(world: World, reach: float) -> int:
    """The first cycle at which the ball can be met with room for error, else the nearest miss."""
    race, player = world.race, world.players[world.me.slot]
    first = max(race.mine, 1)
    best, least_late = min(first, HORIZON), 1e9
    last = min(first + PATIENT_CYCLES, max(race.opponent_cycles - 1, first), HORIZON)
    for cycles in range(first, last + 1):
        point = race.path[cycles]
        doubt = min(BALL_DOUBT_PER_METRE * length(point - world.ball.pos), MAX_BALL_DOUBT)
        late = arrival(player, point, reach - doubt, cycles) - cycles
        if late <= 0.0:
            return cycles
        if late < least_late:
            best, least_late = cycles, late
    return best


@kernel
def meet_ball(mind: Mind, cycles: int, reach: float, power: float) -> None:
    """Act so as to have the ball within `reach` in `cycles`."""
    world = mind.world
    player, point = world.players[world.me.slot], world.race.path[cycles]
    mind.choice.task, mind.choice.target = Task.INTERCEPT, point
    offset = point - coasted(player, cycles)
    distance = length(offset)
    if distance < reach - TRAP_MARGIN and (cycles > 1 or distance > COLLISION_GAP):
        face(
            mind, THEIR_GOAL if cycles <= RECEIVING_CYCLES and not player.goalie else world.ball.pos
        )
    elif cycles == 1:
        dash_by(mind, offset - with_length(offset, TRAP_DISTANCE), power)
    else:
        _go(mind, offset, reach - TRAP_MARGIN, power, 0.0)


@kernel
def intercept(mind: Mind) -> None:
    world = mind.world
    reach = world.players[world.me.slot].ability.kickable
    contested = world.race.opponent_cycles <= world.race.mine + CONTESTED_WITHIN
    power = world.rules.server.max_dash_power if contested else sprint_power(world)
    power = max(power, world.rules.types[world.me.type_id].stamina_inc_max)
    meet_ball(mind, _meeting_cycle(world, reach - CONTROL_MARGIN), reach, power)
