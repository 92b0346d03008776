"""A picture of the play as an array of pixels."""

import numpy as np
from numpy.typing import NDArray

from touchline.agents.drills.lane import LANE_LENGTH
from touchline.agents.drills.picture import Picture, figure, player_count
from touchline.runtime.game import pitch
from touchline.runtime.game.geometry import Vec, polar
from touchline.trainer.drills.drill import Drill
from touchline.trainer.drills.duel import DUEL
from touchline.trainer.drills.lane import LANE

WIDTH, HEIGHT = 672, 448  # pixels
# The centre of the view, and its width in metres.
WHOLE_PITCH = (0j, 2 * (pitch.HALF_LENGTH + pitch.MARGIN))
CLOSE_UPS = {LANE.name: (0.5 * LANE_LENGTH + 0j, 21.0), DUEL.name: (-8.0 + 0j, 42.0)}
GRASS, CHALK, INK = (38, 122, 62), (235, 240, 235), (20, 20, 20)
DEFENDER, KEEPER, ATTACKER = (255, 205, 50), (255, 140, 40), (70, 160, 255)
RED_LINE, BLUE_LINE = (230, 60, 60), (60, 90, 230)
PLAYER_RADIUS, BALL_RADIUS, GOAL_DEPTH = 0.3, 0.085, 2.0  # m
LEAST_PLAYER, LEAST_BALL, LINE_WIDTH = 6.0, 3.0, 1.6  # pixels

Colour = tuple[int, int, int]


class Painter:
    def __init__(self, drill: Drill) -> None:
        centre, span = CLOSE_UPS.get(drill.name, WHOLE_PITCH)
        self._metres = span / WIDTH  # of a pixel
        rows, columns = np.indices((HEIGHT, WIDTH))
        self._places = centre + (columns - WIDTH / 2 + 1j * (rows - HEIGHT / 2)) * self._metres
        self._ground = np.full((HEIGHT, WIDTH, 3), GRASS, np.uint8)
        self._mark_pitch()
        if drill.name == LANE.name:
            corner = complex(LANE_LENGTH, drill.half_width)
            self._box(complex(0.0, -drill.half_width), corner, CHALK)
            self._box(complex(0.0, -drill.half_width), complex(0.0, corner.imag), RED_LINE)
            self._box(corner.conjugate(), corner, BLUE_LINE)

    def paint(self, picture: Picture) -> NDArray[np.uint8]:
        image = self._ground.copy()
        radius = max(PLAYER_RADIUS, LEAST_PLAYER * self._metres)
        for index in range(player_count(picture)):
            player, defends = figure(picture, index), index < picture.defender_count
            colour = (KEEPER if player.goalie else DEFENDER) if defends else ATTACKER
            self._disc(image, player.pos, radius, colour)
            self._disc(image, player.pos + polar(0.6 * radius, player.body), 0.35 * radius, INK)
        self._disc(image, picture.ball, max(BALL_RADIUS, LEAST_BALL * self._metres), CHALK)
        return image

    def _mark_pitch(self) -> None:
        length, width = pitch.HALF_LENGTH, pitch.HALF_WIDTH
        for x, y in (
            (0.0, width),
            (pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_HALF_WIDTH),
            (pitch.GOAL_AREA_X, pitch.GOAL_AREA_HALF_WIDTH),
            (length + GOAL_DEPTH, pitch.GOAL_FLAG_Y),
        ):
            for end in (-1, 1):
                self._box(complex(end * x, -y), complex(end * length, y), CHALK)
        self._line(abs(self._places) - pitch.CENTRE_CIRCLE_RADIUS, CHALK)

    def _box(self, corner: Vec, opposite: Vec, colour: Colour) -> None:
        gap, half = self._places - (corner + opposite) / 2, (opposite - corner) / 2
        self._line(
            np.maximum(abs(gap.real) - abs(half.real), abs(gap.imag) - abs(half.imag)), colour
        )

    def _line(self, distances: NDArray[np.float64], colour: Colour) -> None:
        self._ground[abs(distances) < 0.5 * LINE_WIDTH * self._metres] = colour

    def _disc(self, image: NDArray[np.uint8], centre: Vec, radius: float, colour: Colour) -> None:
        pixel, reach = (centre - self._places[0, 0]) / self._metres, radius / self._metres + 1
        window = tuple(
            slice(max(int(at - reach), 0), max(int(at + reach) + 1, 0))
            for at in (pixel.imag, pixel.real)
        )
        image[window][abs(self._places[window] - centre) <= radius] = colour
