"""The referee's words, and the numbers that monitors know the play modes by."""

from touchline.runtime.game.modes import CALLS_WITHOUT_SIDE, Call, is_play_mode
from touchline.runtime.game.pitch import LEFT, NEUTRAL, RIGHT
from touchline.runtime.protocol.client.referee import Ruling


def call_word(call: int, side: int, number: int = 0) -> str:
    return Ruling(Call(call), side).word + (f"_{number}" if number or call == Call.GOAL else "")


_MODES = [
    (call, side)
    for call in Call
    if is_play_mode(call)
    for side in ((NEUTRAL,) if call in CALLS_WITHOUT_SIDE else (LEFT, RIGHT))
]
MODES_BY_WORD = {Ruling(*mode).word: mode for mode in _MODES}
MODE_NUMBERS = {word: number for number, word in enumerate(MODES_BY_WORD, start=1)}
