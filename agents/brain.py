"""A player as a compiled function: percept, own memory and policy in; orders out.

Each cycle, stopped ones included, call `perceive` and then `decide`. Nothing here reads a clock,
a socket or another player's state.
"""

from touchline.agents.attack.holder import play_option, weigh_options
from touchline.agents.defence.goalkeeper import keep_goal, try_catch
from touchline.agents.defence.stances import review_step
from touchline.agents.mind import Mind, Pause, Task
from touchline.agents.play.open_play import play_off_ball
from touchline.agents.play.restarts import kick_is_due, line_up, play_restart
from touchline.agents.play.shoot_out import play_shoot_out
from touchline.agents.policy.playbook import Phase, Playbook, find_homes
from touchline.agents.skills.body import clear_orders, turn
from touchline.agents.skills.looking import NARROW_ANGLE, look, note_view
from touchline.agents.skills.talking import talk
from touchline.agents.world.ball import place_ball, predict_ball, relate_to_ball, see_ball
from touchline.agents.world.game import follow_announcements
from touchline.agents.world.localise import localise, seen_direction
from touchline.agents.world.model import NOBODY, OURS, THEIRS, World
from touchline.agents.world.players import (
    ignore_bystanders,
    notice_absences,
    predict_players,
    see_players,
)
from touchline.agents.world.race import run_race
from touchline.agents.world.sanity import forget_absurdities
from touchline.agents.world.situation import (
    check_bar,
    find_offside_line,
    judge_possession,
    likelier_to_score,
    restart_team,
)
from touchline.agents.world.speech import listen
from touchline.runtime.game.modes import Call, is_shoot_out
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.percept import forget
from touchline.runtime.jit.decorators import kernel

CLANG_VERSIONS = (7.0, 8.0)
LOST_BALL_AGE = 12  # cycles
SEARCH_TURN = 120.0  # degrees
MISSING_BALL_AGE = 2  # the same, once it was not where we looked


@kernel
def perceive(mind: Mind) -> None:
    """Move the beliefs on by a cycle, take in the percept, and empty it."""
    world, percept = mind.world, mind.percept
    game, mode_before = world.game, world.game.mode
    game.tick += 1
    game.time = percept.body.time
    percept.has_sight = percept.has_sight and percept.sight.time == game.time
    follow_announcements(world, percept)
    face = localise(world, percept, mind.act)
    predict_ball(world, percept.body, mind.act)
    predict_players(world)
    listen(world, percept)
    if percept.has_sight:
        if percept.sight.has_ball:
            see_ball(world, percept.sight.ball, face)
        see_players(world, percept.sight, face, mind.workspace)
        notice_absences(world, face, seen_direction(0.5 * NARROW_ANGLE * world.me.view_width))
        note_view(world)
    if game.mode == Call.BEFORE_KICK_OFF or game.mode == Call.GOAL or game.mode == Call.KICK_OFF:
        place_ball(world.ball, 0j, 0j, 0.0)
    if is_shoot_out(game.mode):
        ignore_bystanders(world)
    if game.mode != Call.PLAY_ON:
        world.ball.last_touch, world.called_pass.receiver = restart_team(world), NOBODY
    counts, felt = world.me.counts, percept.body.counts
    counts.kick, counts.dash, counts.turn = felt.kick, felt.dash, felt.turn
    counts.turn_neck, counts.move = felt.turn_neck, felt.move
    forget(percept)
    forget_absurdities(world)

    size_up(world)
    check_bar(world, mind.act, mode_before)


@kernel
def size_up(world: World) -> None:
    """Work out what follows from where everybody is."""
    relate_to_ball(world)
    run_race(world)
    find_offside_line(world)
    judge_possession(world)


@kernel
def _phase(world: World) -> int:
    if world.game.mode == Call.PLAY_ON:
        return Phase.ATTACK.value if likelier_to_score(world) else Phase.DEFENCE.value
    return Phase.OUR_RESTART.value if restart_team(world) == OURS else Phase.THEIR_RESTART.value


@kernel
def begin_cycle(mind: Mind, book: Playbook) -> None:
    """Clear last cycle's orders, and find the team's places for this one."""
    world = mind.world
    clear_orders(mind)
    review_step(mind)
    find_homes(book, _phase(world), world.race.point, world.homes)


@kernel
def finish_cycle(mind: Mind) -> None:
    """Add the head's commands to the body's."""
    if mind.world.game.mode == Call.PLAY_ON and mind.orders.count == 0:
        turn(mind, 0.0)  # so that the server's counters tell rest from a missed cycle
    mind.hooks.pause = Pause.NONE
    look(mind)
    talk(mind)
    if mind.world.game.tick == 1:
        order(mind.orders, Verb.CLANG, CLANG_VERSIONS[0], CLANG_VERSIONS[1])


@kernel
def search_if_lost(mind: Mind) -> bool:
    """True if the ball is lost, and the body is needed to look for it."""
    ball = mind.world.ball
    if ball.age <= (MISSING_BALL_AGE if ball.missing else LOST_BALL_AGE):
        return False
    mind.choice.task, ball.missing = Task.SEARCH, True
    if mind.world.me.sight_age == 0:
        turn(mind, SEARCH_TURN)
    return True


@kernel
def decide(mind: Mind, book: Playbook) -> None:
    """Fill `mind.orders`. The first rule that applies has the body.

    A player with a user's function stops early, with `mind.hooks.pause` saying where.
    """
    begin_cycle(mind, book)
    world = mind.world
    mode, me = world.game.mode, world.me
    player = world.players[me.slot]
    running = mode == Call.PLAY_ON
    may_catch = running or (mode == Call.PENALTY_TAKEN and world.game.mode_team == THEIRS)
    on_ball = False
    if player.frozen > 0 or mode == Call.TIME_OVER:
        mind.choice.task = Task.WAIT
    elif mode == Call.BEFORE_KICK_OFF or mode == Call.GOAL:
        line_up(mind, book)
    elif search_if_lost(mind) or (player.goalie and may_catch and try_catch(mind)):
        pass
    elif is_shoot_out(mode):
        on_ball = play_shoot_out(mind, book)
    elif not running:
        on_ball = play_restart(mind, book)
    elif me.kickable and not me.barred:
        on_ball = True
    elif mind.hooks.role and mind.hooks.pause != Pause.DECLINED:
        mind.hooks.pause = Pause.OFF_BALL
        return
    elif player.goalie:
        keep_goal(mind, book.tactics)
    else:
        play_off_ball(mind, book)
    if on_ball:
        weigh_options(mind, book)
        if running or is_shoot_out(mode) or kick_is_due(mind):
            if mind.hooks.evaluator or (mind.hooks.role and running):
                mind.hooks.pause = Pause.ON_BALL
                return
            play_option(mind)
    finish_cycle(mind)
