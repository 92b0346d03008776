"""Reading the game: who has the ball, the offside line, and whether we may touch the ball."""

from touchline.agents.mind import Act
from touchline.agents.world.model import (
    FORGOTTEN_AGE,
    NOBODY,
    OUR_GOAL,
    OURS,
    THEIR_GOAL,
    THEIRS,
    Possession,
    World,
)
from touchline.runtime.game.geometry import clamp, length
from touchline.runtime.game.modes import Call, is_offence
from touchline.runtime.game.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

DECISIVE_LEAD = 3.0  # cycles in the race to the ball
EVIDENCE_RATE = 0.6  # the newest cycle's share of the evidence
STALE_EVIDENCE_RATE = 0.2  # the same, when the ball's velocity is old
FRESH_VELOCITY_AGE = 1
GAIN_EVIDENCE = 0.25  # needed to give the ball to a team
GOAL_CHANCE_RANGE = 60.0  # m at which the chance of a goal has halved
CLEAR_OF_BALL = 3.0  # m: nearer, a neighbour may stand by the ball and not have touched it
CLEARLY_OFFSIDE = 0.5  # m


@kernel
def restart_team(world: World) -> int:
    """Who plays the ball next in a stoppage: OURS, THEIRS or 0."""
    game = world.game
    return -game.mode_team if is_offence(game.mode) or game.mode == Call.GOAL else game.mode_team


@kernel
def race_lead(world: World) -> float:
    """This cycle's view of possession: -1 if they clearly reach the ball first, 1 if we do."""
    race = world.race
    return clamp(
        (race.opponent_cycles - min(race.mine, race.mate_cycles)) / DECISIVE_LEAD, -1.0, 1.0
    )


@kernel
def judge_possession(world: World) -> None:
    """A state machine: the ball is one team's until recent cycles' evidence says otherwise."""
    if world.game.mode != Call.PLAY_ON:
        world.possession_evidence = restart_team(world)
    else:
        fresh = world.ball.vel_age <= FRESH_VELOCITY_AGE
        rate = EVIDENCE_RATE if fresh else STALE_EVIDENCE_RATE
        world.possession_evidence += rate * (race_lead(world) - world.possession_evidence)
    if world.possession_evidence > GAIN_EVIDENCE:
        world.possession = Possession.OURS
    elif world.possession_evidence < -GAIN_EVIDENCE:
        world.possession = Possession.THEIRS
    elif world.game.mode != Call.PLAY_ON:
        world.possession = Possession.LOOSE


@kernel
def likelier_to_score(world: World) -> bool:
    """Whether the next goal is likelier ours than theirs, by possession and distances."""
    held = OURS if world.possession == Possession.OURS else THEIRS
    ours = 0.5 + 0.25 * (held + world.possession_evidence)
    to_score = length(THEIR_GOAL - world.race.point) + GOAL_CHANCE_RANGE
    to_concede = length(OUR_GOAL - world.race.point) + GOAL_CHANCE_RANGE
    return ours / to_score > (1.0 - ours) / to_concede


@kernel
def find_offside_line(world: World) -> None:
    last, second_last = 0.0, 0.0
    goalie_known = False
    for slot in range(TEAM_SIZE, PLAYERS):
        player = world.players[slot]
        if player.age <= FORGOTTEN_AGE:
            x = player.pos.real
            goalie_known = goalie_known or slot == world.their_goalie
            last, second_last = max(last, x), max(second_last, min(last, x))
    line = second_last if goalie_known else last
    world.offside_x = (
        max(line, world.ball.pos.real) if world.rules.server.use_offside else HALF_LENGTH
    )


@kernel
def check_bar(world: World, act: Act, mode_before: int) -> None:
    """Remember that we took a restart or stood offside, until somebody else plays the ball."""
    me, toucher = world.me, world.ball.within_reach_of
    if act.kicks and mode_before != Call.PLAY_ON and mode_before < Call.PENALTY_SETUP:
        me.barred = world.rules.server.free_kick_faults
    elif world.game.mode != Call.PLAY_ON and world.game.mode != Call.GOAL_KICK:
        me.barred = False
    elif toucher != NOBODY and (me.ball_dist > CLEAR_OF_BALL or not me.barred):
        beyond = world.players[me.slot].pos.real > world.offside_x + CLEARLY_OFFSIDE
        me.barred = toucher < TEAM_SIZE and beyond and world.game.mode == Call.PLAY_ON
