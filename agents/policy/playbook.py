"""A policy in the form that compiled code reads. Players never write to it."""

from enum import IntEnum
from typing import Annotated

from touchline.agents.policy.network import Network
from touchline.runtime.game.geometry import Vec, clamp
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Record

LANE_STATES = 1024
LANE_ACTIONS = 18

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


class Tactics(Record):
    """The `[tactics]` of a team file. The default team's file explains each."""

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
    chase_margin: float
    block_range: float
    dribbler_speed: float
    block_gap: float
    double_team_range: float
    tackle_threshold: float
    last_ditch_threshold: float
    mark_range: float
    mark_gap: float
    mark_ball_side: float
    mark_until: float
    line_drop: float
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


class Formation(Record):
    homes: Annotated[Array[Vec], GRID_COLUMNS * GRID_ROWS * TEAM_SIZE]


class Playbook(Record):
    roles: Annotated[Array[int], TEAM_SIZE]
    evaluators: Annotated[Array[Evaluator], int(Role.GOALIE)]
    tactics: Tactics
    kick_off: Annotated[Array[Vec], TEAM_SIZE]
    formations: Annotated[Array[Formation], len(Phase)]
    lane_q: Annotated[Array[float], LANE_STATES * LANE_ACTIONS]
    exploration: float  # the share of random actions in safe duels, while the team learns
    duel_network: Network
    keeper_network: Network


@kernel
def find_homes(formation: Formation, ball: Vec, homes: Array[Vec]) -> None:
    """Fill `homes` with where the eleven stand for a ball at `ball`."""
    across = clamp((ball.real - GRID_CORNER.real) / GRID_STEP, 0.0, GRID_COLUMNS - 1.001)
    down = clamp((ball.imag - GRID_CORNER.imag) / GRID_STEP, 0.0, GRID_ROWS - 1.001)
    column, row = int(across), int(down)
    across, down = across - column, down - row
    grid = formation.homes
    for slot in range(TEAM_SIZE):
        left = (column * GRID_ROWS + row) * TEAM_SIZE + slot
        right = left + GRID_ROWS * TEAM_SIZE
        top = grid[left] + (grid[right] - grid[left]) * across
        bottom = (
            grid[left + TEAM_SIZE] + (grid[right + TEAM_SIZE] - grid[left + TEAM_SIZE]) * across
        )
        homes[slot] = top + (bottom - top) * down
