"""The referee's words, and what they add up to."""

import re
from typing import NamedTuple

from touchline.runtime.game.modes import CALLS_WITHOUT_SIDE, Call
from touchline.runtime.game.pitch import LEFT, NEUTRAL, RIGHT

SIDES = {b"l": LEFT, b"r": RIGHT}
SIDE_LETTERS = {LEFT: "l", RIGHT: "r"}
CALLS = {call.name.lower().encode(): call for call in Call}
WORD = re.compile(rb"([a-z_]{1,30}?)(?:_([lr])(?:_(\d{1,4}))?)?")


class Ruling(NamedTuple):
    call: Call
    side: int = NEUTRAL
    number: int = 0  # a team's goals, or the carded player

    @property
    def word(self) -> str:
        """As the referee says it, less the number."""
        return self.call.name.lower() + (f"_{SIDE_LETTERS[self.side]}" if self.side else "")


def read_call(word: bytes) -> Ruling | None:
    """What a word such as `kick_in_l` or `goal_r_2` means, or None if it is not the referee's."""
    parts = WORD.fullmatch(word)
    if parts is None or parts[1] not in CALLS:
        return None
    call = CALLS[parts[1]]
    if (call in CALLS_WITHOUT_SIDE) != (parts[2] is None):
        return None
    return Ruling(call, SIDES.get(parts[2], NEUTRAL), int(parts[3] or 0))
