"""The transport over real sockets."""

import selectors
import socket
import sys
from collections.abc import Sequence
from typing import Final

import trio

from touchline.runtime.errors import UserError
from touchline.runtime.transport.interface import MAX_DRAIN, Address

LOOPBACK: Final = "127.0.0.1"
EVERY_INTERFACE: Final = "0.0.0.0"
# One more than the protocol allows, so that a reader can tell an oversized datagram.
RECEIVE_BYTES = 8193
UDP_SEGMENT = 103  # Linux cuts one message into datagrams of a given size; the last may be shorter


def resolve(host: str, port: int) -> Address:
    """The IPv4 address of `host`; rcssserver speaks nothing else."""
    try:
        return socket.gethostbyname(host), port
    except (OSError, UnicodeError) as error:
        raise UserError(f"unknown host {host!r}") from error


def interface_towards(server: Address) -> str:
    """A client of a local server need not listen to the rest of the world."""
    return LOOPBACK if server[0].startswith("127.") else EVERY_INTERFACE


class UdpEndpoint:
    def __init__(self, bound: socket.socket, selector: selectors.BaseSelector) -> None:
        self.address: Address = bound.getsockname()
        self.peer_gone = False
        self._socket = bound
        self._selector = selector
        self._sends_pairs = False
        selector.register(bound, selectors.EVENT_READ, self)

    def send_to(self, datagram: bytes, address: Address) -> None:
        try:
            self._socket.sendto(datagram, address)
        except OSError as error:
            self._note(error)

    def drain_from(self) -> list[tuple[bytes, Address]]:
        arrived = []
        try:
            for _ in range(MAX_DRAIN):
                arrived.append(self._socket.recvfrom(RECEIVE_BYTES))
        except OSError as error:
            self._note(error)
        return arrived

    def connect(self, peer: Address) -> None:
        self._sends_pairs = sys.platform == "linux" and interface_towards(peer) == LOOPBACK
        try:
            self._socket.connect(peer)
        except OSError:
            self.peer_gone = True

    def send(self, datagram: bytes) -> None:
        try:
            self._socket.send(datagram)
        except OSError as error:
            self._note(error)

    def send_all(self, datagrams: Sequence[bytes]) -> None:
        """A datagram and a shorter one after it cross Linux's loopback in one pass."""
        held = b""
        for datagram in datagrams:
            if self._sends_pairs and 0 < len(datagram) <= len(held):
                self._send_pair(held, datagram)
                held = b""
            else:
                if held:
                    self.send(held)
                held = datagram
        if held:
            self.send(held)

    def _send_pair(self, first: bytes, second: bytes) -> None:
        size = len(first).to_bytes(2, sys.byteorder)
        try:
            self._socket.sendmsg((first, second), ((socket.IPPROTO_UDP, UDP_SEGMENT, size),))
        except ConnectionRefusedError:
            self.peer_gone = True
        except OSError:  # the kernel lacks the option
            self._sends_pairs = False
            self.send_all((first, second))

    def drain(self, enough: int = MAX_DRAIN) -> list[bytes]:
        arrived = []
        try:
            for _ in range(enough):
                arrived.append(self._socket.recv(RECEIVE_BYTES))
        except BlockingIOError:
            pass
        except OSError as error:
            self._note(error)
        return arrived

    def fileno(self) -> int:
        return self._socket.fileno()

    async def readable(self) -> None:
        await trio.lowlevel.wait_readable(self._socket)

    def close(self) -> None:
        if self._socket.fileno() >= 0:
            self._selector.unregister(self._socket)
            self._socket.close()

    def _note(self, error: OSError) -> None:
        """Any other failure, such as a full buffer, only loses a datagram."""
        if isinstance(error, ConnectionRefusedError):
            self.peer_gone = True


class UdpHost:
    """Sockets on the interface `bind`. trio watches one descriptor for them all."""

    def __init__(self, bind: str = LOOPBACK) -> None:
        self._bind = bind
        self._selector = selectors.DefaultSelector()

    def open(self, port: int = 0) -> UdpEndpoint:
        bound = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            bound.bind((self._bind, port))
        except (OSError, OverflowError, TypeError) as error:
            bound.close()
            cause = getattr(error, "strerror", error)
            raise UserError(f"cannot listen on {self._bind} port {port}: {cause}") from error
        bound.setblocking(False)
        return UdpEndpoint(bound, self._selector)

    def poll(self) -> list[UdpEndpoint]:
        return [key.data for key, _ in self._selector.select(0)]

    async def ready(self) -> list[UdpEndpoint]:
        await trio.lowlevel.wait_readable(self._selector.fileno())
        return self.poll()

    def close(self) -> None:
        for key in list((self._selector.get_map() or {}).values()):
            key.data.close()
        self._selector.close()
