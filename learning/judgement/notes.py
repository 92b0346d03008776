"""Notes on a fast match: each pass and dribble as its player saw it, and what came of it."""

from typing import Annotated

from touchline.agents.attack.evaluator import space_at
from touchline.agents.attack.judgement import pass_features, place_features
from touchline.agents.mind import Mind, Task, Transition
from touchline.agents.policy.playbook import FEATURES
from touchline.arena.state import Arena
from touchline.runtime.game.modes import Call, is_offence
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array, Record

MAX_NOTES = 8000  # of each kind; a match has about a tenth of that
GOAL_HORIZON = 100  # cycles within which a goal counts for a place
OWN_KICK = 2  # steps after a note in which its player's kick is the noted one


class Kick(Record):
    seat: int
    step: int  # of the arena
    is_pass: bool
    pass_features: Annotated[Array[float], FEATURES]
    place_features: Annotated[Array[float], FEATURES]
    reckoned: float
    settled: bool
    kept: bool  # his team played the ball next
    scored: bool


class Notes(Record):
    kick_count: int
    kicks: Annotated[Array[Kick], MAX_NOTES]
    step_count: int
    steps: Annotated[Array[Transition], MAX_NOTES]
    goals: Annotated[Array[int], 2]


@kernel
def _settle(kick: Kick, arena: Arena) -> None:
    player, theirs = arena.players[kick.seat], False
    for seat in range(PLAYERS):
        other = arena.players[seat]
        if other.kicked_at >= kick.step + (OWN_KICK if seat == kick.seat else 0):
            kick.settled, theirs = True, theirs or other.side != player.side
    if not kick.settled and arena.mode != Call.PLAY_ON:
        kick.settled = True
        theirs = (arena.mode_side == player.side) == is_offence(arena.mode)
    kick.kept = kick.settled and not theirs


@kernel
def _note_goals(notes: Notes, arena: Arena) -> None:
    for team in range(2):
        if arena.squads[team].goals > notes.goals[team]:
            notes.goals[team] = arena.squads[team].goals
            for index in range(notes.kick_count):
                kick = notes.kicks[index]
                if kick.seat // TEAM_SIZE == team and arena.steps - kick.step <= GOAL_HORIZON:
                    kick.scored = True


@kernel
def _lets_go(mind: Mind) -> bool:
    """Whether this cycle's kick is the one that sends the chosen pass or dribble on its way."""
    world, task = mind.world, mind.choice.task
    if not mind.act.kicks or world.game.mode != Call.PLAY_ON:
        return False
    if task == Task.PASS:
        return world.called_pass.tick == world.game.tick
    return task == Task.DRIBBLE and mind.plan.dribble_until > world.game.tick


@kernel
def _note_kick(kick: Kick, mind: Mind) -> None:
    world, option = mind.world, mind.choice.options[mind.choice.chosen]
    target, space = option.target, space_at(world, option.target)
    kick.is_pass, kick.reckoned = option.task == Task.PASS, option.reckoned
    of_pass = pass_features(world, option.receiver, target, option.cycles, option.reckoned, space)
    of_place = place_features(world, target, space)
    for index in range(FEATURES):
        kick.pass_features[index], kick.place_features[index] = of_pass[index], of_place[index]


@entry
def note_cycle(pads: Array[Notes], arenas: Array[Arena], minds: Array[Mind]) -> None:
    """Add to `pads[0]`, once the players have decided."""
    notes, arena = pads[0], arenas[0]
    _note_goals(notes, arena)
    for index in range(max(notes.kick_count - PLAYERS, 0), notes.kick_count):
        if not notes.kicks[index].settled:
            _settle(notes.kicks[index], arena)
    for seat in range(PLAYERS):
        if not arena.players[seat].present:
            continue
        if _lets_go(minds[seat]) and notes.kick_count < MAX_NOTES:
            kick = notes.kicks[notes.kick_count]
            kick.seat, kick.step = seat, arena.steps
            _note_kick(kick, minds[seat])
            notes.kick_count += 1
        if minds[seat].transition.fresh and notes.step_count < MAX_NOTES:
            notes.steps[notes.step_count] = minds[seat].transition
            notes.step_count += 1
