"""One episode's state, and the facts that follow from where the ball and the players are."""

from touchline.agents.drills.picture import Figure, Picture, figure, player_count
from touchline.runtime.game.chance import Chance
from touchline.runtime.game.geometry import dot, polar
from touchline.runtime.game.motion import kickable_area, tackle_probability
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Record


class Episode(Record):
    chance: Chance  # for the starts
    playing: bool  # false while the players are held at the start
    side: int = LEFT  # the defenders'
    truth: Picture
    start: Picture


@kernel
def seat_of(picture: Picture, index: int, defenders_side: int) -> int:
    """Left 1 to 11, then right 1 to 11. With a player's own side as LEFT, that is his slot."""
    left = (index < picture.defender_count) == (defenders_side == LEFT)
    return figure(picture, index).unum - 1 + (0 if left else TEAM_SIZE)


@kernel
def _measure_reach(player: Figure, ball: complex, rules: Rules, defends: bool) -> None:
    server, gap = rules.server, ball - player.pos
    player.kickable = dot(gap, gap) <= kickable_area(server, rules.types[0]) ** 2
    player.tackle_chance = 0.0
    if defends and dot(gap, gap) < server.tackle_dist**2 + server.tackle_width**2:
        player.tackle_chance = tackle_probability(server, gap * polar(1.0, -player.body), False)


@kernel
def measure(picture: Picture, rules: Rules) -> None:
    """Fill in who can reach the ball and whether it is out. All are of the default type."""
    ball, before, radius = picture.ball, picture.ball_before, rules.server.ball_size
    for index in range(player_count(picture)):
        _measure_reach(figure(picture, index), ball, rules, index < picture.defender_count)
    line = HALF_LENGTH + radius
    picture.goal = False
    if ball.real < -line <= before.real:
        crossing = before + (ball - before) * ((-line - before.real) / (ball.real - before.real))
        picture.goal = abs(crossing.imag) <= 0.5 * rules.server.goal_width
    beyond = abs(ball.real) > line or abs(ball.imag) > HALF_WIDTH + radius
    picture.out = beyond and not picture.goal
