"""Who is on the pitch and what the score is: from a monitor's frames, and from a game log."""

import hashlib
import re
from collections.abc import Iterable

from touchline.matches.fixtures import Outcome

SIDES = {b"l": "left", b"r": "right"}
RED_CARD = 0x80000
# The lowest bit of a player's state says that he is connected.
ABSENT = re.compile(rb"\(\(([lr]) (\d+)\) -?\d+ (0|0x[0-9a-f]*[02468ace]) ")
SHOW = re.compile(rb"\(show (\d+) ")
SCORE = re.compile(rb"\(team \d+ \S+ \S+ (\d+) (\d+)")
TIME_OVER = re.compile(rb"\(playmode \d+ time_over\)")
DIGEST_BYTES = 8


def missing_players(frame: bytes) -> list[tuple[str, int]]:
    """Side and number of each player who is neither connected nor sent off."""
    absent = ABSENT.findall(frame)
    return [
        (SIDES[side], int(unum)) for side, unum, state in absent if not int(state, 16) & RED_CARD
    ]


def judge(game_log: Iterable[bytes]) -> Outcome:
    """The outcome that the lines of a text game log show. Its digest is that of the frames."""
    digest = hashlib.blake2b(digest_size=DIGEST_BYTES)
    goals, cycle, over = (0, 0), 0, False
    for line in game_log:
        if show := SHOW.match(line):
            digest.update(line)
            cycle = int(show[1])
            if not over and (missing := missing_players(line)):
                who = ", ".join(f"{side} {unum}" for side, unum in missing)
                return Outcome(None, cycle, None, f"dropped out at cycle {cycle}: {who}")
        elif score := SCORE.match(line):
            goals = int(score[1]), int(score[2])
        elif TIME_OVER.match(line):
            over = True
    if not over:
        return Outcome(None, cycle, None, f"the server stopped at cycle {cycle}")
    return Outcome(goals, cycle, digest.hexdigest())
