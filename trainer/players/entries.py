"""A drill's players, compiled: the same in the arena and on a server.

`minds`, `parts` and `actions` hold each episode's players in a row. `which` lists the episodes.
"""

from touchline.agents.attack.holder import play_option, weigh_one_task
from touchline.agents.brain import decide, perceive, search_if_lost, size_up
from touchline.agents.drills.picture import (
    Picture,
    figure,
    player_count,
    sketch_ball,
    sketch_player,
)
from touchline.agents.mind import Mind, Task
from touchline.agents.play.shoot_out import keeper_reflex
from touchline.agents.policy.playbook import Playbook
from touchline.agents.skills.body import clear_orders
from touchline.agents.skills.looking import look
from touchline.agents.skills.moves import Do, make_move
from touchline.agents.world.ball import place_ball, relate_self_to_ball
from touchline.agents.world.model import NOBODY, OURS, THEIRS, World
from touchline.runtime.game.geometry import wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array
from touchline.trainer.drills.episode import Episode, seat_of
from touchline.trainer.players.dribbler import dribble
from touchline.trainer.players.part import Guide, Order, Part
from touchline.trainer.players.swerver import draw_habits, swerve

FROZEN_GUESS = 5  # cycles: a picture does not say for how long a player will lie


@kernel
def _take_truth(world: World, part: Part, truth: Picture) -> None:
    frame = LEFT if part.defends else RIGHT
    place_ball(world.ball, truth.ball * frame, truth.ball_vel * frame, 0.0)
    world.ball.seen_age = 0
    for index in range(player_count(truth)):
        shown, player = figure(truth, index), world.players[seat_of(truth, index, frame)]
        player.pos, player.vel = shown.pos * frame, shown.vel * frame
        player.heading, player.age, player.missing = shown.heading * frame, 0, False
        player.frozen = FROZEN_GUESS if shown.frozen else 0
    me, shown = world.me, figure(truth, part.index)
    me.body = shown.body if part.defends else wrap(shown.body + 180.0)
    me.stamina, me.effort, me.capacity = shown.stamina, shown.effort, shown.capacity


@kernel
def _sketch(view: Picture, world: World, part: Part) -> None:
    frame = LEFT if part.defends else RIGHT
    sketch_ball(view, world, 0j, complex(frame))
    for index in range(player_count(view)):
        player = world.players[seat_of(view, index, frame)]
        sketch_player(figure(view, index), player, world, 0j, complex(frame))
    figure(view, part.index).stamina = world.me.stamina


@kernel
def _begin_episode(mind: Mind, part: Part) -> None:
    game = mind.world.game
    game.mode, game.mode_team = part.mode, 0
    if part.mode != Call.PLAY_ON:
        game.mode_team = THEIRS if part.defends else OURS
    mind.plan.dribble_until, mind.plan.last_group, part.dribble_until = 0, NOBODY, 0
    mind.world.me.barred, mind.world.ball.last_touch = False, THEIRS if part.defends else OURS
    if part.guide >= Guide.DRIBBLER:
        draw_habits(part.habits, part.chance)


@entry
def take_in(
    minds: Array[Mind], parts: Array[Part], episodes: Array[Episode], which: Array[int]
) -> None:
    """Bring the players' beliefs up to date."""
    players = len(minds) // len(episodes)
    for index in which:
        episode = episodes[index]
        for at in range(index * players, (index + 1) * players):
            mind, part = minds[at], parts[at]
            world = mind.world
            if not part.senses:
                world.game.tick += 1
            elif mind.percept.has_body:
                perceive(mind)
            if episode.playing and episode.truth.cycle == 0 and not part.refereed:
                _begin_episode(mind, part)
            if part.knows_truth:
                _take_truth(world, part, episode.truth)
                if part.races:
                    size_up(world)
                else:
                    relate_self_to_ball(world)
            elif part.guide == Guide.GIVEN:
                _sketch(part.belief, world, part)


@kernel
def _obey(mind: Mind, book: Playbook, given: Order) -> None:
    if given.do <= Do.CLEAR:
        make_move(mind, book.tactics, given.do, given.power, given.angle)
    elif mind.world.me.kickable:
        weigh_one_task(mind, book, Task.DRIBBLE + given.do - Do.DRIBBLE)  # in the same order
        play_option(mind)


@kernel
def _move_head(mind: Mind, given: Order) -> None:
    mind.act.neck_turn = given.neck
    order(mind.orders, Verb.TURN_NECK, given.neck, 0.0)
    if given.view_width != mind.world.me.view_width:
        order(mind.orders, Verb.CHANGE_VIEW, float(given.view_width), 0.0)


@kernel
def _leaves_it_to_the_brain(world: World, part: Part, given: Order) -> bool:
    if part.guide == Guide.MATCH or (part.refereed and world.game.mode != Call.PLAY_ON):
        return True
    if part.guide == Guide.GIVEN:
        return given.do == Do.PLAY
    first = world.race.mine <= min(world.race.mate_cycles, world.race.opponent_cycles)
    return part.races and not first


@kernel
def _play_part(mind: Mind, book: Playbook, part: Part, given: Order, playing: bool) -> None:
    world = mind.world
    if playing and _leaves_it_to_the_brain(world, part, given):
        decide(mind, book)
        return
    clear_orders(mind)
    player = world.players[world.me.slot]
    if playing and part.raw:
        _obey(mind, book, given)
        _move_head(mind, given)
        return
    free = playing and player.frozen == 0
    if free and not search_if_lost(mind) and not (player.goalie and keeper_reflex(mind)):
        if part.guide == Guide.DRIBBLER:
            dribble(mind, book.tactics, part)
        elif part.guide == Guide.SWERVER:
            swerve(mind, book.tactics, part)
        else:
            _obey(mind, book, given)
    if part.senses:
        look(mind)


@entry
def act(
    minds: Array[Mind],
    parts: Array[Part],
    episodes: Array[Episode],
    books: Array[Playbook],
    orders: Array[Order],
    actions: Array[int],
    which: Array[int],
) -> None:
    """Fill the minds' orders. `books` are the defenders' and the attackers'.

    `actions` index `orders`, and matter for the parts whose moves are given.
    """
    players = len(minds) // len(episodes)
    for index in which:
        for at in range(index * players, (index + 1) * players):
            book, given = books[0 if parts[at].defends else 1], orders[actions[at]]
            _play_part(minds[at], book, parts[at], given, episodes[index].playing)
