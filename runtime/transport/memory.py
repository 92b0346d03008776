"""The transport inside one process: nothing is lost, delayed or reordered."""

import itertools
from collections.abc import Sequence

import trio

from touchline.runtime.errors import UserError
from touchline.runtime.transport.interface import MAX_DRAIN, Address

HOST_NAME = "memory"
FIRST_FREE_PORT = 32768
# As a full socket buffer does, an endpoint that nobody drains drops what comes after this many.
MAX_WAITING = 4096


class MemoryNetwork:
    """Ports shared by its hosts. Only the port of an address counts."""

    def __init__(self) -> None:
        self.endpoints: dict[int, MemoryEndpoint] = {}
        self.free_ports = itertools.count(FIRST_FREE_PORT)

    def host(self) -> MemoryHost:
        return MemoryHost(self)

    def new_endpoint(self, host: MemoryHost, port: int) -> MemoryEndpoint:
        return MemoryEndpoint(host, port)


class MemoryHost:
    def __init__(self, network: MemoryNetwork) -> None:
        self.network = network
        self._ready: dict[MemoryEndpoint, None] = {}  # a set, in order of arrival
        self.news = trio.lowlevel.ParkingLot()

    def open(self, port: int = 0) -> MemoryEndpoint:
        port = port or next(self.network.free_ports)
        if port in self.network.endpoints:
            raise UserError(f"cannot listen on port {port}: Address already in use")
        endpoint = self.network.endpoints[port] = self.network.new_endpoint(self, port)
        return endpoint

    def poll(self) -> list[MemoryEndpoint]:
        ready = list(self._ready)
        self._ready.clear()
        return ready

    async def ready(self) -> list[MemoryEndpoint]:
        if self._ready:
            await trio.lowlevel.checkpoint()
        else:
            await self.news.park()
        return self.poll()

    def close(self) -> None:
        for endpoint in list(self.network.endpoints.values()):
            if endpoint.host is self:
                endpoint.close()

    def mark_ready(self, endpoint: MemoryEndpoint) -> None:
        if self.news:
            self.news.unpark_all()
        self._ready[endpoint] = None


class MemoryEndpoint:
    def __init__(self, host: MemoryHost, port: int) -> None:
        self.host = host
        self.address = (HOST_NAME, port)
        self.peer_gone = False
        self._endpoints = host.network.endpoints
        self._peer = (HOST_NAME, 0)
        self._waiting: list[bytes] = []
        self._senders: list[Address] = []

    def send_to(self, datagram: bytes, address: Address) -> None:
        receiver = self._endpoints.get(address[1])
        if receiver is None:
            if address == self._peer:
                self.peer_gone = True
                self.host.mark_ready(self)
            return
        waiting = receiver._waiting
        if not waiting:
            receiver.host.mark_ready(receiver)
        if len(waiting) < MAX_WAITING:
            waiting.append(datagram)
            receiver._senders.append(self.address)

    def drain_from(self) -> list[tuple[bytes, Address]]:
        senders = self._senders
        return list(zip(self.drain(), senders))

    def connect(self, peer: Address) -> None:
        self._peer = peer

    def send(self, datagram: bytes) -> None:
        self.send_to(datagram, self._peer)

    def send_all(self, datagrams: Sequence[bytes]) -> None:
        for datagram in datagrams:
            self.send_to(datagram, self._peer)

    def drain(self, enough: int = MAX_DRAIN) -> list[bytes]:
        arrived, self._waiting, self._senders = self._waiting, [], []
        return arrived

    async def readable(self) -> None:
        await trio.lowlevel.checkpoint()
        while not self._waiting and not self.peer_gone:
            await self.host.news.park()

    def close(self) -> None:
        self._endpoints.pop(self.address[1], None)
