"""All that one player holds: his news, beliefs, plans and orders. Nobody else reads it."""

from enum import IntEnum
from typing import Annotated

from touchline.agents.drills.picture import Picture
from touchline.agents.policy.network import Scratch
from touchline.agents.world.model import NEVER, NOBODY, SECTORS, World
from touchline.runtime.game.chance import Chance
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.orders import Orders
from touchline.runtime.game.percept import Percept
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record

DRIBBLE_GROUPS = 4
# The best pass to each teammate, then the best dribble into each quarter, then the rest.
FIRST_DRIBBLE = TEAM_SIZE
CARRY_ON = FIRST_DRIBBLE + DRIBBLE_GROUPS
HOLD_ON = CARRY_ON + 1
SHOT_AT_GOAL = HOLD_ON + 1
OPTIONS = SHOT_AT_GOAL + 1
NO_SCORE = -1e9


class Task(IntEnum):
    """What a player is doing. The first three index the evaluator's weights."""

    DRIBBLE = 0
    PASS = 1
    HOLD = 2
    SHOOT = 3
    CLEAR = 4
    TACKLE = 5
    CATCH = 6
    INTERCEPT = 7
    BLOCK = 8
    MARK = 9
    SUPPORT = 10
    POSITION = 11
    KEEP_GOAL = 12
    TAKE_RESTART = 13
    SEARCH = 14
    WAIT = 15


class Pause(IntEnum):
    """Where a decision has stopped to ask a user's function."""

    NONE = 0
    OFF_BALL = 1
    ON_BALL = 2  # the options have been weighed
    DECLINED = 3  # the function left it to us: the next `think` finishes this cycle
    OVERRULED = 4  # the function has chosen an option, which is played however risky


class Hooks(Record):
    """Which of a user's functions this player has. `agents/scripting` calls them."""

    role: bool
    evaluator: bool
    pause: int


class Option(Record):
    """Something that the ball holder could do."""

    task: int
    receiver: int
    target: Vec  # where the ball will be played next
    speed: float  # the ball's first
    cycles: int  # until then
    success: float  # probability
    reckoned: float  # the same, by the race to the ball alone
    value: float  # the evaluator's, if it succeeds
    score: float


class Choice(Record):
    """Why the player acted as he did. The options are those of `options_tick`."""

    task: int = int(Task.WAIT)
    target: Vec
    chosen: int
    options_tick: int = -NEVER
    options: Annotated[Array[Option], OPTIONS]


class Act(Record):
    """What this cycle's orders are expected to do."""

    next_pos: Vec
    turn: float
    neck_turn: float
    dash: Vec  # power, along its direction in our frame
    kicks: bool
    tackles: bool
    ball_push: Vec


class Plan(Record):
    """Intentions that outlast a cycle."""

    dribble_until: int = -NEVER  # tick
    hold_cycles: int
    last_group: int = NOBODY  # the option chosen last cycle, if the ball was kickable then
    last_target: Vec
    marking: int = NOBODY
    marking_tick: int = -NEVER
    support_offset: Vec  # from home
    support_tick: int = -NEVER
    resting: bool
    catch_tick: int = -NEVER
    catch_moves: int
    ready_cycles: int  # spent at the ball before a restart


class Transition(Record):
    """One step of a real duel. `fresh` holds for one cycle."""

    fresh: bool
    state: int
    action: int
    reward: float
    next_state: int
    terminal: bool


class Duel(Record):
    # The step that is under way, as it began.
    stepping: bool
    step_tick: int
    state: int
    stance: int
    outlook: float  # goals
    chance: Chance  # for exploring, while the team learns
    # The `lane` drill's lane, laid from the ball holder towards our goal.
    lane_tick: int = -NEVER  # when the defender last stood in it
    origin: Vec  # the middle of the red line
    axis: Vec  # unit vector from red to blue
    attacker: int
    picture: Picture


class Workspace(Record):
    """Scratch arrays, since compiled code must not allocate in mid-match. Nothing here lasts."""

    costs: Annotated[Array[float], PLAYERS * PLAYERS]
    links: Annotated[Array[int], PLAYERS * PLAYERS]
    lowest: Annotated[Array[int], PLAYERS]
    highest: Annotated[Array[int], PLAYERS]
    spots: Annotated[Array[Vec], PLAYERS]
    interest: Annotated[Array[float], SECTORS]
    row_prices: Annotated[Array[float], PLAYERS]
    column_prices: Annotated[Array[float], PLAYERS]
    detours: Annotated[Array[float], PLAYERS]
    owners: Annotated[Array[int], PLAYERS]
    reached: Annotated[Array[Byte], PLAYERS]
    units: Scratch  # of a network


class Mind(Record):
    percept: Percept
    orders: Orders
    act: Act
    plan: Plan
    choice: Choice
    hooks: Hooks
    duel: Duel
    transition: Transition
    world: World
    workspace: Workspace


@kernel
def expects_sight(mind: Mind) -> bool:
    """Whether a see follows the `sense_body` that is now in the percept."""
    return mind.world.me.sight_age + 1 >= mind.percept.body.view_width
