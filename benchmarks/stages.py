"""The fast loop taken apart, so that each stage of a cycle can be timed."""

import time
from collections import defaultdict

from touchline.agents.brain import decide, perceive
from touchline.agents.coaching.mind import CoachMind
from touchline.agents.coaching.thinking import coach_think
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Playbook
from touchline.arena.state import Arena
from touchline.arena.step import step
from touchline.matches.exchange import fill_percepts, hand_in_orders
from touchline.matches.fast import FastMatch
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import entry
from touchline.runtime.jit.records import Array

STAGES = ("physics and referee", "senses", "perceive", "decide", "coaches")
STEP, SENSE, PERCEIVE, DECIDE, COACH = range(len(STAGES))


@entry
def run_stage(
    stage: int,
    arenas: Array[Arena],
    minds: Array[Mind],
    coaches: Array[CoachMind],
    left: Array[Playbook],
    right: Array[Playbook],
) -> bool:
    """False once the match is over."""
    arena = arenas[0]
    if stage == STEP:
        hand_in_orders(arena, minds, coaches)
        step(arena)
    elif stage == SENSE:
        fill_percepts(arena, minds, coaches)
    elif stage == COACH:
        for team in range(len(coaches)):
            coach_think(coaches, team, right if team else left)
    else:
        for seat in range(PLAYERS):
            if arena.players[seat].present and stage == PERCEIVE:
                perceive(minds[seat])
            elif arena.players[seat].present:
                decide(minds[seat], left[0] if seat < TEAM_SIZE else right[0])
    return arena.mode != Call.TIME_OVER


def time_stages(match: FastMatch) -> dict[str, float]:
    """Play `match` to its end. Returns each stage's CPU seconds."""
    state = match.arenas, match.minds, match.coaches, match.left, match.right
    seconds: dict[str, float] = defaultdict(float)
    while True:
        for stage, name in enumerate(STAGES):
            start = time.thread_time()
            going_on = run_stage(stage, *state)
            seconds[name] += time.thread_time() - start
            if not going_on:
                return seconds
