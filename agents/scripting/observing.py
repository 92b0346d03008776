"""From a paused mind to the `World` that a user's function is shown."""

import math

from touchline.agents.mind import NO_SCORE, OPTIONS, SHOT_AT_GOAL, Mind, Pause, Task
from touchline.agents.scripting.world import Ball, Option, Player, World
from touchline.agents.skills.tackling import tackle_chance
from touchline.agents.world.model import FORGOTTEN_AGE, Possession
from touchline.runtime.game.geometry import direction
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array


@kernel
def _player(mind: Mind, slot: int) -> Player:
    seen = mind.world.players[slot]
    body = direction(seen.heading) if seen.heading else math.nan
    return Player(slot % TEAM_SIZE + 1, seen.pos, seen.vel, body, seen.age, seen.goalie)


@kernel
def _known(mind: Mind, first: int) -> list[Player]:
    players, me = mind.world.players, mind.world.me.slot
    return [
        _player(mind, slot)
        for slot in range(first, first + TEAM_SIZE)
        if slot != me and players[slot].age <= FORGOTTEN_AGE and not players[slot].sent_off
    ]


@kernel
def _option(mind: Mind, group: int) -> Option:
    option, task, receiver = mind.choice.options[group], Task.DRIBBLE, mind.world.me.slot
    if option.task == Task.PASS:
        task, receiver = Task.PASS, option.receiver
    elif option.task == Task.HOLD:
        task = Task.HOLD
    elif option.task == Task.SHOOT:
        task = Task.SHOOT
    return Option(task, option.target, receiver + 1, option.success, option.score, group)


@entry
def observe(minds: Array[Mind], index: int) -> World:
    mind = minds[index]
    world, weighed = mind.world, mind.choice.options
    on_ball = mind.hooks.pause == Pause.ON_BALL
    groups = range(OPTIONS if on_ball else 0)
    options = [_option(mind, group) for group in groups if weighed[group].score > NO_SCORE]
    shot_chance = weighed[SHOT_AT_GOAL].success if on_ball else 0.0
    return World(
        cycle=world.game.time,
        me=_player(mind, world.me.slot),
        ball=Ball(world.ball.pos, world.ball.vel, world.ball.age),
        teammates=_known(mind, 0),
        opponents=_known(mind, TEAM_SIZE),
        home=world.homes[world.me.slot],
        stamina=world.me.stamina,
        can_kick=on_ball,
        we_have_ball=world.possession == Possession.OURS,
        my_cycles=world.race.mine,
        teammate_cycles=world.race.mate_cycles,
        opponent_cycles=world.race.opponent_cycles,
        offside_x=world.offside_x,
        shot_chance=shot_chance,
        tackle_chance=tackle_chance(world),
        our_goals=world.game.our_goals,
        their_goals=world.game.their_goals,
        options=options,
    )
