"""One client's own port, and the compression on it."""

import zlib
from collections.abc import Callable

from touchline.runtime.protocol.text import MAX_DATAGRAM_BYTES
from touchline.runtime.transport.interface import Address, Endpoint

MAX_COMPRESSION = 9
MONITOR = -1  # a monitor's seat
# Datagrams and rare commands that a client may send in one cycle; the rest are dropped unread.
# A coach may send all 256 tiles of its team's graphic at once.
PLAYER_ALLOWANCE, STAFF_ALLOWANCE = 64, 512


class Session:
    def __init__(self, endpoint: Endpoint, peer: Address, seat: int, version: int) -> None:
        endpoint.connect(peer)
        self.endpoint, self.peer, self.seat, self.version = endpoint, peer, seat, version
        self.send: Callable[[bytes], None] = endpoint.send
        self.compression: int | None = None
        self.thinks = False  # whether `synch_mode` waits for it
        self.listens = False  # to players, as a coach does and a trainer may
        self.missed_cycles = 0
        self.used = 0  # of its allowance
        self.tiles_sent = 0  # of the teams' graphics, to a monitor
        self.open = True
        self.label = b""  # how the command log names it
        self.unlogged: list[bytes] = []

    def tell(self, message: str) -> None:
        if self.open:
            self.send(message.encode("latin-1") + b"\0")

    def send_all(self, datagrams: list[bytes]) -> None:
        if self.compression is not None:
            datagrams = [self._deflate(datagram) for datagram in datagrams]
        self.endpoint.send_all(datagrams)

    def set_compression(self, level: int) -> None:
        """A negative level turns it off."""
        self.compression = level if level >= 0 else None
        self.send = self._send_compressed if level >= 0 else self.endpoint.send

    def inflate(self, datagram: bytes) -> bytes:
        """At most one byte more than a datagram may hold; nothing if it is not zlib."""
        try:
            return zlib.decompressobj().decompress(datagram, MAX_DATAGRAM_BYTES + 1)
        except zlib.error:
            return b""

    def close(self) -> None:
        self.open = False
        self.endpoint.close()

    def _send_compressed(self, datagram: bytes) -> None:
        self.endpoint.send(self._deflate(datagram))

    def _deflate(self, datagram: bytes) -> bytes:
        stream = zlib.compressobj(self.compression or 0)
        return stream.compress(datagram) + stream.flush(zlib.Z_SYNC_FLUSH)
