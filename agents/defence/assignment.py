"""The cheapest assignment of rows to columns, by shortest augmenting paths (the Hungarian method).

SciPy has this, but compiled code cannot call it.
"""

import math

from touchline.agents.mind import Workspace
from touchline.agents.world.model import NOBODY
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel


@kernel
def assign(space: Workspace, rows: int, columns: int) -> None:
    """Read `costs[row * PLAYERS + column]` and set `owners[column]` to a row or NOBODY.

    Needs rows <= columns < PLAYERS: one more column is where each search starts.
    """
    owners, came_from, start = space.owners, space.links, columns
    for column in range(columns + 1):
        owners[column], space.column_prices[column] = NOBODY, 0.0
    for row in range(rows):
        space.row_prices[row], owners[start] = 0.0, row
        for column in range(columns + 1):
            space.detours[column], space.reached[column] = math.inf, False
        current = start
        while owners[current] != NOBODY:
            current = _reach_further(space, current, columns)
        while current != start:
            owners[current] = owners[came_from[current]]
            current = came_from[current]


@kernel
def _reach_further(space: Workspace, current: int, columns: int) -> int:
    """Add `current` to the search tree, and return the cheapest column outside it."""
    space.reached[current] = True
    row = space.owners[current]
    nearest, least = 0, math.inf
    for column in range(columns):
        if not space.reached[column]:
            cost = space.costs[row * PLAYERS + column]
            detour = cost - space.row_prices[row] - space.column_prices[column]
            if detour < space.detours[column]:
                space.detours[column], space.links[column] = detour, current
            if space.detours[column] < least:
                nearest, least = column, space.detours[column]
    for column in range(columns + 1):
        if space.reached[column]:
            space.row_prices[space.owners[column]] += least
            space.column_prices[column] -= least
        else:
            space.detours[column] -= least
    return nearest
