"""The command line, with trouble put in its way: python benchmarks/troubled.py TROUBLE team ...

crashes: player 7's brain raises every 500 cycles, and the learner's first job sleeps for 30 s.
latency: prints the time from the kernel's receipt of each `sense_body` to the sending of that
cycle's commands, if any, and apart for the time in which trials are played. Linux only.
"""

import json
import socket
import struct
import sys
import time
from collections import defaultdict
from typing import Any

import numpy as np

from touchline.agents.actor import player
from touchline.cli.app import run
from touchline.coach import learner, sparring
from touchline.runtime.protocol.client.commands import BYE
from touchline.runtime.transport import udp

VICTIM, CRASH_PERIOD, STALL_SECONDS = 7, 500, 30
SO_TIMESTAMPNS = 35
TIMESPEC = struct.Struct("qq")


def cause_crashes() -> None:
    think, study = player.think, learner.study
    crashed, stalls = {0}, [STALL_SECONDS]

    def think_or_crash(minds: Any, index: int, books: Any) -> None:  # noqa: ANN401
        cycle = int(minds["percept"]["body"]["time"][0])
        due = cycle % CRASH_PERIOD == 0 and cycle not in crashed
        if due and minds["world"]["me"]["slot"][0] == VICTIM - 1:
            crashed.add(cycle)
            raise RuntimeError("a crash on purpose")
        think(minds, index, books)

    def stall_and_study(*arguments: Any) -> learner.QValues:  # noqa: ANN401
        time.sleep(stalls.pop() if stalls else 0)
        return study(*arguments)

    player.think, learner.study = think_or_crash, stall_and_study


class TimedEndpoint(udp.UdpEndpoint):
    learner_works = False
    delays: dict[tuple[int, bool], list[float]] = defaultdict(list)  # noqa: RUF012
    arrival_ns = 0

    def drain(self, enough: int = 0) -> list[bytes]:
        arrived, first_body = [], True
        self._socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        try:
            while True:
                datagram, notes, _, _ = self._socket.recvmsg(udp.RECEIVE_BYTES, 64)
                arrived.append(datagram)
                if notes and datagram.startswith(b"(sense_body") and first_body:
                    first_body = False
                    seconds, nanoseconds = TIMESPEC.unpack(notes[0][2])
                    self.arrival_ns = seconds * 10**9 + nanoseconds
        except OSError as error:
            self._note(error)
        return arrived

    def send(self, datagram: bytes) -> None:
        super().send(datagram)
        if self.arrival_ns and datagram != BYE:
            delay = (time.time_ns() - self.arrival_ns) / 1e6
            self.delays[self.address[1], TimedEndpoint.learner_works].append(delay)
            self.arrival_ns = 0


def time_commands() -> None:
    play = sparring.Sparring.play

    def note_and_play(*arguments: Any) -> sparring.Margins:  # noqa: ANN401
        TimedEndpoint.learner_works = True
        margins = play(*arguments)
        TimedEndpoint.learner_works = False
        return margins

    udp.UdpEndpoint, sparring.Sparring.play = TimedEndpoint, note_and_play


def summary(delays: list[float]) -> dict[str, float]:
    median, tail, worst = np.percentile(delays, [50, 99.9, 100]).round(2).tolist()
    return {"samples": len(delays), "median": median, "99.9%": tail, "worst": worst}


if __name__ == "__main__":
    {"crashes": cause_crashes, "latency": time_commands}[sys.argv[1]]()
    code = run(sys.argv[2:])
    if timed := TimedEndpoint.delays:
        ports = {port for port, _ in timed}
        each = [summary(timed[port, False] + timed[port, True])["99.9%"] for port in ports]
        busy = [delay for port in ports for delay in timed[port, True]]
        every = [delay for delays in timed.values() for delay in delays]
        figures = {"all": summary(every), "learner_works": summary(busy), "worst_player": max(each)}
        print(json.dumps({"latency_ms": figures}))
    sys.exit(code)
