"""The compiled entry that reads the messages of every cycle into a `Percept`.

The rare ones, such as the referee's, are left to `Listener`.
"""

from touchline.runtime.game.percept import MAX_SPEECHES, Percept
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array, Record
from touchline.runtime.protocol.client.body import read_body
from touchline.runtime.protocol.client.names import Identity
from touchline.runtime.protocol.client.sight import read_sight
from touchline.runtime.protocol.client.snapshot import read_snapshot
from touchline.runtime.protocol.client.speech import read_speech
from touchline.runtime.protocol.text import (
    END,
    MAX_DATAGRAM_BYTES,
    Text,
    accept,
    read_int,
    skip_spaces,
    word,
)

# The kinds of message, as bits of the news. Plain integers: Python's flags are slow.
BODY, SIGHT, GLOBAL, FULLSTATE, SPEECH, THINK, RARE = (1 << bit for bit in range(7))

SENSE_BODY_WORD, SEE_WORD, THINK_WORD = word("(sense_body "), word("(see "), word("(think)")
SEE_GLOBAL_WORD, LOOK_WORD = word("(see_global "), word("(ok look ")
FULLSTATE_WORD, HEAR_WORD, REFEREE_WORD = word("(fullstate "), word("(hear "), word("referee ")

# A message that is older than the latest, by no more than this, was overtaken on the way.
MAX_LATE_CYCLES = 50


class Reader(Record):
    identity: Identity
    time: int  # the latest that a sensor message has given
    clock_may_go_back: bool  # as it can at a whistle
    dropped: int  # malformed or cut datagrams
    text: Text
    rehearsal: Percept


@entry
def read_datagrams(
    datagrams: bytes, readers: Array[Reader], percepts: Array[Percept]
) -> tuple[int, int]:
    """Read datagrams, which NULs separate, into `percepts[0]`. Returns the news and the time."""
    reader, percept = readers[0], percepts[0]
    text, chars = reader.text, reader.text.chars
    news, start = 0, 0
    while start < len(datagrams):
        end = start
        while end < len(datagrams) and datagrams[end] != END:
            end += 1
        if end - start > MAX_DATAGRAM_BYTES:
            reader.dropped += 1
        elif end > start:
            text.length, text.at, text.failed = end - start, 0, False
            for index in range(end - start):
                chars[index] = datagrams[start + index]
            news |= _read_message(reader, percept)
            reader.dropped += text.failed
        start = end + 1
    return news, reader.time


@kernel
def _read_kind(text: Text) -> int:
    if accept(text, THINK_WORD):
        return THINK
    if accept(text, SENSE_BODY_WORD):
        return BODY
    if accept(text, SEE_WORD):
        return SIGHT
    if accept(text, HEAR_WORD):
        return RARE if accept(text, REFEREE_WORD) else SPEECH
    if accept(text, SEE_GLOBAL_WORD) or accept(text, LOOK_WORD):
        return GLOBAL
    return FULLSTATE if accept(text, FULLSTATE_WORD) else RARE


@kernel
def _read_message(reader: Reader, percept: Percept) -> int:
    """Returns the kind of the message, or 0 if it left `percept` as it was."""
    text = reader.text
    kind = _read_kind(text)
    if kind == THINK or kind == RARE:
        return kind
    time = read_int(text)
    if kind == SPEECH and accept(text, REFEREE_WORD):
        reader.clock_may_go_back = True
        return RARE
    late = 0 < reader.time - time <= MAX_LATE_CYCLES and not reader.clock_may_go_back
    if late or (kind == SPEECH and percept.speech_count == MAX_SPEECHES):
        return 0

    # A message that would replace an earlier one must first be read to its end elsewhere.
    rehearsing = (
        (kind == BODY and percept.has_body)
        or (kind == SIGHT and percept.has_sight)
        or (kind & (GLOBAL | FULLSTATE) != 0 and percept.has_snapshot)
    )
    start = text.at
    for rounds_left in range(int(rehearsing), -1, -1):
        target = reader.rehearsal if rounds_left else percept
        text.at = start
        if kind == BODY:
            read_body(text, target.body)
        elif kind == SIGHT:
            read_sight(text, reader.identity, target.sight)
        elif kind != SPEECH:
            read_snapshot(text, reader.identity, target.snapshot, kind == FULLSTATE)
        elif not read_speech(text, reader.identity, percept.speeches[percept.speech_count]):
            return 0
        skip_spaces(text)
        text.failed |= text.at < text.length or time < 0
        if text.failed:
            return 0
    _admit(reader, percept, kind, time)
    return kind


@kernel
def _admit(reader: Reader, percept: Percept, kind: int, time: int) -> None:
    if kind == SPEECH:
        percept.speech_count += 1
        return
    if time != reader.time:
        # What the client has not acted on belongs to a cycle that is over.
        percept.has_body = percept.has_sight = percept.has_snapshot = False
    reader.time, reader.clock_may_go_back = time, False
    if kind == BODY:
        percept.has_body, percept.body.time = True, time
    elif kind == SIGHT:
        percept.has_sight, percept.sight.time = True, time
    else:
        percept.has_snapshot, percept.snapshot.time = True, time
