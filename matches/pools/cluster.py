"""Fixtures as tasks on a Ray cluster. Every node needs the same Touchline installed."""

import logging
import os
import re
import socket
from collections.abc import Hashable
from typing import Any

from touchline.matches.fixtures import Fixture, Mishap, Outcome
from touchline.matches.playing import play
from touchline.runtime.errors import UserError

ADDRESS = re.compile(r"\[?(?P<host>[\w.:-]+)\]?:(?P<port>\d{1,5})")
CONNECT_PATIENCE = 5.0  # seconds

os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
try:
    import ray
except ImportError as missing:
    raise UserError("--cluster needs Ray: pip install '.[cluster]'") from missing


def _play_on_node(fixture: Fixture) -> Outcome | UserError:
    try:
        return play(fixture)
    except UserError as error:
        return error


def _check_address(address: str) -> None:
    """Ray itself would keep trying for minutes, or start a cluster of its own."""
    if not (parts := ADDRESS.fullmatch(address)):
        raise UserError(f"--cluster needs HOST:PORT or auto, not {address!r}")
    try:
        socket.create_connection((parts["host"], int(parts["port"])), CONNECT_PATIENCE).close()
    except (OSError, UnicodeError, OverflowError) as error:
        raise UserError(f"no Ray cluster answers at {address}: {error}") from error


class ClusterPool:
    def __init__(self, address: str, jobs: int | None = None) -> None:
        if address != "auto":
            _check_address(address)
        try:
            ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, ValueError, RuntimeError, ImportError, ray.exceptions.RayError) as error:
            raise UserError(f"cannot join the Ray cluster at {address}: {error}") from error
        self._jobs = jobs
        self._task = ray.remote(num_cpus=1)(_play_on_node)
        self._tickets: list[Any] = []

    @property
    def size(self) -> int:
        """It follows the nodes as they come and go."""
        return self._jobs or max(int(ray.cluster_resources().get("CPU", 0)), 1)

    def start(self, fixture: Fixture) -> Hashable:
        ticket: Hashable = self._task.remote(fixture)
        self._tickets.append(ticket)
        return ticket

    def wait(self) -> tuple[Hashable, Outcome | UserError]:
        (ticket,), self._tickets = ray.wait(self._tickets, num_returns=1)
        try:
            return ticket, ray.get(ticket)
        except ray.exceptions.RayError as error:
            last_line = str(error).strip().splitlines()[-1]
            return ticket, Mishap(f"a Ray worker failed: {last_line}")

    def close(self) -> None:
        ray.shutdown()
