"""One actor's part of a recording."""

import bisect
import itertools


class Journal:
    """The actor's inputs and outputs since the last flush: an `Event` and some bytes for each."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.events = bytearray()
        self.payloads: list[bytes] = []

    def add(self, event: int, payload: bytes) -> None:
        self.events.append(event)
        self.payloads.append(payload)

    def take(self, enough_bytes: int) -> tuple[bytes, list[int], bytes]:
        """Remove the oldest entries, and return their events, lengths and joined payloads."""
        lengths = list(map(len, self.payloads))
        if sum(lengths) > enough_bytes:
            del lengths[bisect.bisect(list(itertools.accumulate(lengths)), enough_bytes) + 1 :]
        count = len(lengths)
        taken = bytes(self.events[:count]), lengths, b"".join(self.payloads[:count])
        del self.events[:count], self.payloads[:count]
        return taken
