"""Reads the journals back out of a recording's blocks."""

import itertools
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Any

import numpy as np

from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.recording.frames import Recording, read_index
from touchline.runtime.recording.history import STREAMS, History
from touchline.runtime.recording.journal import Journal
from touchline.runtime.recording.layout import MAX_FRAME_BYTES, MAX_SEATS
from touchline.runtime.recording.packing import unpack


def read_journals(
    recording: Recording, seats: Container[int] = range(MAX_SEATS)
) -> Iterator[list[Journal]]:
    """Block by block, the journals of those in `seats` who did something in it."""
    histories: dict[int, Array[History]] = defaultdict(lambda: new_array(History))
    for parts in recording.blocks():
        with recording.refusing_damage():
            journals = list(_read_block(parts, histories, seats))
        yield journals


def _read_block(
    parts: list[bytes], histories: dict[int, Array[History]], seats: Container[int]
) -> Iterator[Journal]:
    packed_index, *streams = parts
    index = read_index(packed_index)
    if len(streams) != STREAMS or sum(sum(lengths) for _, _, lengths in index) > MAX_FRAME_BYTES:
        raise ValueError("a block has the wrong size")
    joined = b"".join(streams)
    starts: Any = np.cumsum([0, *map(len, streams[:-1])])
    for seat, events, lengths in index:
        sound = type(seat) is int and 0 <= seat < MAX_SEATS and isinstance(events, bytes)
        if not sound or len(events) != len(lengths) or min(lengths) < 0:
            raise ValueError("a block has a malformed index")
        unpacked = bytearray(sum(lengths))
        unpack(joined, starts, histories[seat], unpacked)  # the next seat's text begins after it
        if seat not in seats:
            continue
        ends = list(itertools.accumulate(lengths))
        journal, text = Journal(seat), bytes(unpacked)
        journal.events = bytearray(events)
        journal.payloads = [text[start:end] for start, end in zip([0, *ends], ends)]
        yield journal
