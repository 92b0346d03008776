"""Compiled reading of what players, coaches and the trainer say."""

from touchline.runtime.game.percept import MAX_SPEECH_BYTES, Speaker, Speech, Team
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.client.names import Identity, read_player_name, read_unum
from touchline.runtime.protocol.text import (
    CLOSE,
    QUOTE,
    Text,
    accept,
    at_number,
    expect,
    expect_char,
    read_number,
    word,
)

SELF, OUR, OPP, TRAINER, PLAYER = word("self"), word("our"), word("opp"), word("coach"), word("(p")
LEFT_COACH, RIGHT_COACH = word("online_coach_left"), word("online_coach_right")
FREEFORM = word("(freeform")


@kernel
def read_speech(text: Text, identity: Identity, speech: Speech) -> bool:
    """What follows the time in `hear`. False, and no failure, for a form that carries no words."""
    speech.unum, speech.dir, brackets = 0, 0.0, 1
    if at_number(text):
        speech.dir = read_number(text)
        if accept(text, OUR):
            speech.speaker, speech.unum = Speaker.TEAMMATE.value, read_unum(text)
        else:
            expect(text, OPP)
            speech.speaker = Speaker.OPPONENT.value
    elif accept(text, SELF):
        speech.speaker = Speaker.SELF.value
    elif accept(text, PLAYER):  # as a coach or the trainer hears it
        team, unum, _ = read_player_name(text, identity)
        speech.speaker = Speaker.OPPONENT.value
        if team == Team.OUR:
            speech.speaker, speech.unum = Speaker.TEAMMATE.value, unum
    elif accept(text, TRAINER):
        speech.speaker = Speaker.TRAINER.value
    else:
        side = accept(text, LEFT_COACH) - int(accept(text, RIGHT_COACH))
        if side == 0 or not accept(text, FREEFORM):
            text.failed |= text.chars[text.length - 1] != CLOSE
            return False
        ours, brackets = side == identity.side, 2
        speech.speaker = Speaker.OUR_COACH.value if ours else Speaker.OPP_COACH.value

    # The words may hold brackets, so the closing quote is found from the end.
    expect_char(text, QUOTE)
    end = text.length - brackets - 1
    if end < text.at or text.chars[end] != QUOTE:
        text.failed = True
        return False
    speech.length = min(end - text.at, MAX_SPEECH_BYTES)
    for index in range(speech.length):
        speech.text[index] = text.chars[text.at + index]
    text.at = end + 1
    for _ in range(brackets):
        expect_char(text, CLOSE)
    return True
