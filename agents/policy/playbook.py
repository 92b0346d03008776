"""A policy in the form that compiled code reads. Players never write to it."""

from enum import IntEnum
from typing import Annotated

from touchline.agents.policy.network import Network
from touchline.runtime.game.geometry import Vec, clamp, scaled
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Record, Single

LANE_STATES = 1024
LANE_ACTIONS = 18
DUEL_STATES = 12
FEATURES = 9  # of a pass, and of a place

# Formations are triangulated once and sampled on this grid of ball positions.
GRID_STEP = 2.5  # m
GRID_COLUMNS, GRID_ROWS = 43, 29
GRID_CORNER = complex(-52.5, -35.0)


class Role(IntEnum):
    """The first six each have their own evaluator genes."""

    CENTRE_BACK = 0
    SIDE_BACK = 1
    DEFENSIVE_HALF = 2
    OFFENSIVE_HALF = 3
    SIDE_FORWARD = 4
    CENTRE_FORWARD = 5
    GOALIE = 6


class Phase(IntEnum):
    """Each has its own formation."""

    ATTACK = 0
    DEFENCE = 1
    OUR_RESTART = 2
    THEIR_RESTART = 3


class Stance(IntEnum):
    """The actions of the duel table: ways to face a dribbler."""

    USUAL = 0  # as the tactics say
    CUT_OFF = 1  # run to where his way can be barred
    PRESS = 2  # run straight at the ball
    CONTAIN = 3  # stand off, on the goal's side
    DIVE_IN = 4  # as usual, but tackle at a smaller chance


STANCES = len(Stance)
# The stances' values in each state, in goals, and then how often each was tried.
DUEL_TABLE_SHAPE = (2 * DUEL_STATES, STANCES)


class Weights(Record):
    """How the evaluator weighs one kind of action."""

    progress: float  # w1, on the ball's x
    goal: float  # w2, on nearness to the opponents' goal
    space: float  # w3, on distance from the nearest opponent
    goal_range: float  # th2, m: nearness counts within this


class Evaluator(Record):
    """One role's 14 genes."""

    centre: float  # alpha, on nearness to the pitch's long axis
    centre_from: float  # th1, m: `centre` counts beyond this x
    actions: Annotated[Array[Weights], 3]  # dribble, pass, hold


class Shift(Record):
    """How far one role stands from his place in a formation."""

    deep: float  # m upfield, with the ball deep in our half
    middle: float  # the same, with it on the halfway line
    high: float  # and with it high in theirs
    width: float  # outwards, as a share of his distance from the long axis
    follow: float  # across, as a share of the ball's distance from it


class Tactics(Record):
    """The `[tactics]` of a team file. The hand-set team's file explains each."""

    possession_value: float
    territory_share: float
    own_goal_danger: float
    goal_value: float
    view_value: float
    opening_value: float
    look_ahead: float
    cycle_cost: float
    hold_cost: float
    commitment: float
    shot_threshold: float
    hold_safety: float
    pass_caution: float
    dribble_caution: float
    shot_caution: float
    unseen_stride: float
    tackle_reach: float
    shoot_out_reach: float
    pass_range: float
    pass_end_speed: float
    lead_end_speed: float
    offside_margin: float
    support_range: float
    support_space: float
    support_goalward: float
    support_effort: float
    chase_margin: float
    block_range: float
    dribbler_speed: float
    block_gap: float
    back_reluctance: float
    double_team_range: float
    tackle_threshold: float
    last_ditch_threshold: float
    mark_range: float
    mark_threat: float
    mark_gap: float
    mark_ball_side: float
    mark_foresight: float
    mark_until: float
    line_drop: float
    line_advance: float
    box_defence_x: float
    defence_effort: float
    stamina_reserve: float
    slack: float
    keeper_bisects: float
    keeper_advance: float
    keeper_depth: float
    keeper_rush: float
    keeper_sweep_margin: float
    restart_wait: float
    learned_duel: float
    duel_range: float
    learned_lane: float
    lane_doubt: float
    learned_keeper: float
    learned_passes: float
    learned_places: float
    learned_stances: float


class Formation(Record):
    homes: Annotated[Array[Vec], GRID_COLUMNS * GRID_ROWS * TEAM_SIZE]


class Playbook(Record):
    roles: Annotated[Array[int], TEAM_SIZE]
    evaluators: Annotated[Array[Evaluator], int(Role.GOALIE)]
    shifts: Annotated[Array[Shift], 2 * int(Role.GOALIE)]  # by role: in attack, then in defence
    given_tactics: Tactics
    tactics: Tactics  # with the genome's nudges
    kick_off: Annotated[Array[Vec], TEAM_SIZE]
    formations: Annotated[Array[Formation], len(Phase)]
    duel_q: Annotated[Array[float], 2 * DUEL_STATES * STANCES]
    exploration: float  # the share of random stances in duels, while the team learns
    pass_weights: Annotated[Array[Single], FEATURES]
    place_weights: Annotated[Array[Single], FEATURES]
    lane_q: Annotated[Array[Single], LANE_STATES * LANE_ACTIONS]
    duel_network: Network
    keeper_network: Network


@kernel
def _shifted(home: Vec, shift: Shift, ball: Vec) -> Vec:
    toward = clamp(ball.real / PENALTY_AREA_X, -1.0, 1.0)
    end = shift.high if toward > 0.0 else shift.deep
    x = home.real + shift.middle + abs(toward) * (end - shift.middle)
    y = home.imag * (1.0 + shift.width) + ball.imag * shift.follow
    return complex(clamp(x, -HALF_LENGTH, HALF_LENGTH), clamp(y, -HALF_WIDTH, HALF_WIDTH))


@kernel
def _between(start: Vec, end: Vec, share: float) -> Vec:
    return start + scaled(end - start, share)


@kernel
def find_homes(book: Playbook, phase: int, ball: Vec, homes: Array[Vec]) -> None:
    """Fill `homes` with where the eleven stand for a ball at `ball`."""
    across = clamp((ball.real - GRID_CORNER.real) / GRID_STEP, 0.0, GRID_COLUMNS - 1.001)
    down = clamp((ball.imag - GRID_CORNER.imag) / GRID_STEP, 0.0, GRID_ROWS - 1.001)
    column, row = int(across), int(down)
    across, down = across - column, down - row
    grid = book.formations[phase].homes
    for slot in range(TEAM_SIZE):
        left = (column * GRID_ROWS + row) * TEAM_SIZE + slot
        right = left + GRID_ROWS * TEAM_SIZE
        top = _between(grid[left], grid[right], across)
        bottom = _between(grid[left + TEAM_SIZE], grid[right + TEAM_SIZE], across)
        home, role = _between(top, bottom, down), book.roles[slot]
        if phase <= Phase.DEFENCE and role != Role.GOALIE:
            home = _shifted(home, book.shifts[phase * Role.GOALIE.value + role], ball)
        homes[slot] = home
