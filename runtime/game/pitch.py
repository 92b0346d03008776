"""The pitch and its landmarks, in the world frame: +x to the right goal, +y to the bottom line.

These are constants in rcssserver too; no message carries them.
"""

import numpy as np

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
MARGIN = 5.0
PENALTY_AREA_X = 36.0
PENALTY_AREA_HALF_WIDTH = 20.16
GOAL_AREA_X = 47.0
GOAL_AREA_HALF_WIDTH = 9.16
GOAL_FLAG_Y = 7.01
CENTRE_CIRCLE_RADIUS = 9.15

TEAM_SIZE = 11
PLAYERS = 2 * TEAM_SIZE

# A side is the sign of x in the direction that it attacks.
LEFT, NEUTRAL, RIGHT = 1, 0, -1


def _landmarks() -> dict[str, complex]:
    ends = {"r": 1, "l": -1}
    edges = {"t": -1, "b": 1}
    outer_x, outer_y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
    marks = {"f c": 0j} | {f"f c {edge}": complex(0, y * HALF_WIDTH) for edge, y in edges.items()}
    for end, x in ends.items():
        for edge, y in edges.items():
            marks[f"f {end} {edge}"] = complex(x * HALF_LENGTH, y * HALF_WIDTH)
    for end, x in ends.items():
        for name, y in ((f"f g {end} b", 1), (f"g {end}", 0), (f"f g {end} t", -1)):
            marks[name] = complex(x * HALF_LENGTH, y * GOAL_FLAG_Y)
    for end, x in ends.items():
        for part, y in (("b", 1), ("c", 0), ("t", -1)):
            marks[f"f p {end} {part}"] = complex(x * PENALTY_AREA_X, y * PENALTY_AREA_HALF_WIDTH)
    for edge, y in edges.items():
        marks[f"f {edge} 0"] = complex(0, y * outer_y)
        for end, x in ends.items():
            for metres in range(10, 60, 10):
                marks[f"f {edge} {end} {metres}"] = complex(x * metres, y * outer_y)
    for end, x in ends.items():
        marks[f"f {end} 0"] = complex(x * outer_x, 0)
        for edge, y in edges.items():
            for metres in range(10, 40, 10):
                marks[f"f {end} {edge} {metres}"] = complex(x * outer_x, y * metres)
    return marks


# Flags and goals, in the order in which a see message lists them.
LANDMARK_NAMES = tuple(_landmarks())
LANDMARK_POSITIONS = np.array(list(_landmarks().values()))
LANDMARKS = len(LANDMARK_NAMES)

LINE_NAMES = ("l l", "l r", "l t", "l b")
# Degrees: the direction in which one crosses each line when leaving the pitch.
LINE_NORMALS = np.array([180.0, 0.0, -90.0, 90.0])
