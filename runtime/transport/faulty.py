"""A bad network in memory: seeded loss, delay, duplication, reordering and truncation."""

import heapq
import math
import random
from collections import Counter
from collections.abc import Callable

import attrs
import trio

from touchline.runtime.transport.interface import Address
from touchline.runtime.transport.memory import MemoryEndpoint, MemoryHost, MemoryNetwork

# The protocol has no way to ask for a lost welcome again, so `init` and its answer are spared.
SPARED = b"(init "

Tap = Callable[[Address, Address, bytes], None]


@attrs.frozen
class Faults:
    """The chance of each fault for each datagram. Unequal delays are what reorders them."""

    loss: float = 0.10
    duplication: float = 0.05
    truncation: float = 0.02
    delay: float = 0.10
    longest_delay: float = 0.25  # seconds; the delays are uniform


class FaultyNetwork(MemoryNetwork):
    """`carry` must be running. Each endpoint has its own chances, so task order changes nothing."""

    def __init__(self, seed: int, faults: Faults, tap: Tap = lambda *_: None) -> None:
        """`tap` sees every datagram as it is sent, with its sender and its receiver."""
        super().__init__()
        self.seed, self.faults, self.tap = seed, faults, tap
        self.counts: Counter[str] = Counter()
        self._in_flight: list[tuple[float, int, Address, bytes, FaultyEndpoint]] = []
        self._nap = trio.CancelScope()

    def new_endpoint(self, host: MemoryHost, port: int) -> FaultyEndpoint:
        return FaultyEndpoint(host, port, self)

    def hold(self, sender: FaultyEndpoint, datagram: bytes, to: Address, seconds: float) -> None:
        due = trio.current_time() + seconds
        heapq.heappush(self._in_flight, (due, self.counts["delayed"], to, datagram, sender))
        self.counts["delayed"] += 1
        self._nap.deadline = min(self._nap.deadline, due)

    async def carry(self) -> None:
        """Deliver the delayed datagrams, for ever."""
        in_flight = self._in_flight
        while True:
            self._nap = trio.CancelScope(deadline=in_flight[0][0] if in_flight else math.inf)
            with self._nap:
                await trio.sleep_forever()
            while in_flight and in_flight[0][0] <= trio.current_time():
                _, _, to, datagram, sender = heapq.heappop(in_flight)
                MemoryEndpoint.send_to(sender, datagram, to)


class FaultyEndpoint(MemoryEndpoint):
    def __init__(self, host: MemoryHost, port: int, network: FaultyNetwork) -> None:
        super().__init__(host, port)
        self._network = network
        self._draw = random.Random(f"{network.seed} {port}").random

    def send_to(self, datagram: bytes, address: Address) -> None:
        network, faults, draw = self._network, self._network.faults, self._draw
        network.tap(self.address, address, datagram)
        network.counts["sent"] += 1
        if datagram.startswith(SPARED):
            super().send_to(datagram, address)
            return
        if draw() < faults.loss:
            network.counts["lost"] += 1
            return
        if draw() < faults.truncation:
            network.counts["truncated"] += 1
            datagram = datagram[: int(draw() * len(datagram))]
        twice = draw() < faults.duplication
        network.counts["duplicated"] += twice
        for _ in range(1 + twice):
            if draw() < faults.delay:
                network.hold(self, datagram, address, draw() * faults.longest_delay)
            else:
                super().send_to(datagram, address)
