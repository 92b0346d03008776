"""What a server or a team needs of a network.

One task waits for all the endpoints of a `Host`. Nothing else blocks or is a trio checkpoint, since
a checkpoint costs more than a datagram does:

    for endpoint in await host.ready():
        for datagram in endpoint.drain():
            endpoint.send(answer(datagram))

As with UDP, a datagram that cannot be delivered is lost without an error.
"""

from collections.abc import Sequence
from typing import Protocol

Address = tuple[str, int]

# A flooded endpoint gives this many datagrams at a time, so that the others get their turn.
MAX_DRAIN = 64


class Endpoint(Protocol):
    """One port. `send` and `drain` are the faster pair, for use after `connect`."""

    address: Address
    # Set once a datagram to the connected peer has found its port closed.
    peer_gone: bool

    def send_to(self, datagram: bytes, address: Address) -> None: ...

    def drain_from(self) -> list[tuple[bytes, Address]]:
        """The waiting datagrams, oldest first, each with its sender. There may be none."""

    def connect(self, peer: Address) -> None:
        """From now on, talk only with `peer`. Datagrams already waiting stay."""

    def send(self, datagram: bytes) -> None: ...

    def send_all(self, datagrams: Sequence[bytes]) -> None:
        """As `send` for each in turn, but cheaper."""

    def drain(self, enough: int = MAX_DRAIN) -> list[bytes]:
        """The waiting datagrams, oldest first. There may be none.

        It may stop after `enough`, which saves a system call; the host then reports the rest.
        """

    async def readable(self) -> None:
        """Wait for news at this endpoint alone."""

    def close(self) -> None: ...


class Host(Protocol):
    """The endpoints of one server or one team."""

    def open(self, port: int = 0) -> Endpoint:
        """An endpoint on `port`, or on any free one. Raises `UserError` if the port is busy."""

    def poll(self) -> Sequence[Endpoint]:
        """The endpoints with datagrams or a new `peer_gone`, at once. Drain each of them."""

    async def ready(self) -> Sequence[Endpoint]:
        """Wait for news, then `poll`. Cancelling loses nothing; the answer may be empty."""

    def close(self) -> None:
        """Close every endpoint."""
