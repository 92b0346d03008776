"""The final, which names the champion of a genetic algorithm's run.

Its best score is mostly luck, and every survivor carries harmful mutations of his own. In a blend
of survivors those thin out, and what selection gave them all remains.
"""

import math
from collections.abc import Sequence

import numpy as np

from touchline.learning.evolution.schedules import Evidence, Race, Round
from touchline.learning.evolution.search import Genome, Space

BLENDED_SHARES = (0.25, 1.0)  # of the survivors, from the best down
FINALISTS = 2 + len(BLENDED_SHARES)  # with the founder and the search's own best


def final_rounds(games: int) -> list[Round]:
    """`games` is the paper's number against each opponent."""
    return [Round(2 * games, FINALISTS), Round(3 * games, FINALISTS // 2)]


def blends(
    space: Space, survivors: Sequence[Genome], children: Sequence[Genome], evidence: Evidence
) -> list[Genome]:
    """The survivors are ranked as in a race, whatever the schedule, since points say less."""
    scores = Race().scores({each: evidence[each] for each in (*survivors, *children)}, children)
    ranking = sorted(survivors, key=lambda genome: -scores[genome])
    sizes = (math.ceil(share * len(ranking)) for share in BLENDED_SHARES)
    return [space.snap(np.mean(ranking[:size], axis=0)) for size in sizes]
