"""Worker processes on this machine. Each holds one fixture, so a death loses only that one."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Hashable
from multiprocessing.connection import Pipe, wait

from touchline.matches.fixtures import Fixture, Mishap, Outcome
from touchline.runtime.errors import UserError

WORKER_MODULE = "touchline.matches.pools.worker"
EXIT_PATIENCE = 15.0  # seconds for a worker to stop the programs of its match


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Worker:
    """It ends when its standard input closes, as it does when this process is killed."""

    def __init__(self) -> None:
        self.channel, theirs = Pipe()
        with theirs:
            # In a group of its own, Ctrl-C reaches only the process that can save the results.
            # A session of its own would do that too, but Linux would then ignore its `nice`.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", WORKER_MODULE, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                process_group=0,
            )

    def dismiss(self) -> None:
        if self.process.stdin:
            self.process.stdin.close()
        self.channel.close()

    def join(self) -> int:
        try:
            return self.process.wait(EXIT_PATIENCE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            return self.process.wait()


class LocalPool:
    def __init__(self, jobs: int | None = None) -> None:
        self.size = jobs or usable_cores()
        self.busy: list[Worker] = []
        self._idle: list[Worker] = []
        self._unsent: dict[Worker, Fixture] = {}

    def start(self, fixture: Fixture) -> Hashable:
        worker = self._idle.pop() if self._idle else Worker()
        self.busy.append(worker)
        # Sending blocks until the worker is up, so it is left until all have been started.
        self._unsent[worker] = fixture
        return worker

    def wait(self) -> tuple[Hashable, Outcome | UserError]:
        while self._unsent:
            worker, fixture = self._unsent.popitem()
            with contextlib.suppress(OSError):  # a death shows below
                worker.channel.send(fixture)
        ready = wait([worker.channel for worker in self.busy])
        worker = next(worker for worker in self.busy if worker.channel in ready)
        try:
            outcome = worker.channel.recv()
            self._idle.append(worker)
        except EOFError, OSError:
            worker.dismiss()
            outcome = Mishap(f"a worker died with exit code {worker.join()}")
        self.busy.remove(worker)
        return worker, outcome

    def close(self) -> None:
        workers, self.busy, self._idle = {*self.busy, *self._idle}, [], []
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.join()
