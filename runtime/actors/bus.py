"""The only way between actors: frozen attrs messages, encoded with msgpack.

A subscriber gets its own decoded and validated copy, so no two actors ever share an object.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import cattrs
import msgpack

from touchline.runtime.errors import SHAPE_ERRORS

_converter = cattrs.Converter(detailed_validation=False)


class MalformedMessageError(Exception):
    pass


def encode(message: object) -> bytes:
    packed: bytes = msgpack.packb((type(message).__name__, _converter.unstructure(message)))
    return packed


def decode(packed: bytes, kinds: Iterable[type]) -> object:
    """The message in `packed`, which must be of one of the classes `kinds`."""
    try:
        name, fields = msgpack.unpackb(packed)
        return _converter.structure(fields, {kind.__name__: kind for kind in kinds}[name])
    except SHAPE_ERRORS as error:
        raise MalformedMessageError(repr(error)) from error


class Bus:
    """Passes each message to the subscribers of its class.

    trio runs tasks in a random order. So in lockstep, messages are held until the supervisor calls
    `release` between two cycles, and then go out in the order of their senders' seats.
    """

    def __init__(self, *, lockstep: bool) -> None:
        self.held: list[tuple[int, type, bytes]] = []
        self._lockstep = lockstep
        self._subscribers: dict[type, list[Callable[[bytes], None]]] = defaultdict(list)

    def subscribe(self, kinds: Iterable[type], deliver: Callable[[bytes], None]) -> None:
        for kind in kinds:
            self._subscribers[kind].append(deliver)

    def publish(self, seat: int, kind: type, packed: bytes) -> None:
        self.held.append((seat, kind, packed))
        if not self._lockstep:
            self.release()

    def release(self) -> None:
        held, self.held = self.held, []
        for _, kind, packed in sorted(held, key=lambda letter: letter[0]):
            for deliver in self._subscribers[kind]:
                deliver(packed)
