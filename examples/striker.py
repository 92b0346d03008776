"""A centre forward of your own, and an evaluator. `striker.toml` puts the first in a team.

touchline series examples/striker.toml pressing --compare default --games 100
"""

from touchline.behaviour import (
    THEIR_GOAL,
    Action,
    Option,
    Task,
    World,
    dribble_to,
    run_to,
    shoot,
    space,
)

WORTH_A_SHOT = 0.3  # chance of a goal
ROOM_TO_RUN = 6.0  # m to the nearest opponent
ONSIDE_BY = 1.0  # m


def striker(world: World) -> Action | None:
    """Shoots early, runs at goal when he has room, and waits on the last defender's shoulder."""
    if world.can_kick:
        if world.shot_chance > WORTH_A_SHOT:
            return shoot()
        if space(world.opponents, world.me.pos + 3) > ROOM_TO_RUN:
            return dribble_to(THEIR_GOAL)
    elif world.we_have_ball and world.teammate_cycles == 0:
        return run_to(complex(world.offside_x - ONSIDE_BY, world.home.imag))
    return None  # as the built-in player would


def wide_play(world: World, option: Option) -> float:
    """The built-in score, with a liking for passes to the wings in our own half."""
    if option.task == Task.PASS and world.ball.pos.real < 0:
        return option.score + 0.01 * abs(option.target.imag)
    return option.score
