"""The server on trio's clock: for `touchline serve`, and embedded in a match."""

import math
from collections.abc import Awaitable, Callable
from operator import attrgetter
from pathlib import Path

import trio

from touchline.arena.server.options import Options
from touchline.arena.server.server import Result, Server
from touchline.arena.setup import MATCH_SETTINGS
from touchline.runtime.game.modes import Call
from touchline.runtime.transport.interface import Endpoint, Host

# Seconds, in `synch_mode`.
DONE_TIMEOUT = 1.25
IDLE_CYCLE = 0.05  # while clients connect, or the clock stands with nobody to wait for
MONITOR_PAUSE, MONITOR_PAUSE_PERIOD = 0.02, 32  # every so many cycles, so that monitors keep up
BLOCK_TIME, MAX_BLOCKS = 0.005, 40
CHECKPOINT_PERIOD = 16  # cycles in which trio's other tasks get at least one turn
LEGACY_TICKS_PER_SEND_STEP = 4

Hook = Callable[[Server], Awaitable[None]]
Blocker = Callable[[Endpoint, float], None]
"""Blocks the whole thread until an endpoint has a datagram, for at most so many seconds."""


class Clock:
    """Paces a server. A `patient` one in `synch_mode` never sleeps and never gives up waiting."""

    def __init__(self, server: Server, patient: bool, block_on: Blocker | None = None) -> None:
        self._server, self._patient, self._block_on = server, patient, block_on
        rules = server.venue.arena.rules.server
        self._period = int(rules.simulator_step) / 1000
        self._ticks_per_cycle = (
            LEGACY_TICKS_PER_SEND_STEP * int(rules.simulator_step) / int(rules.send_step)
        )
        self._cycles = 0
        self._due = trio.current_time()  # of the last step, in real time

    async def cycle(self) -> None:
        """Step, then take commands until the next step is due."""
        server, first = self._server, self._cycles * self._ticks_per_cycle
        ticks = range(math.ceil(first), math.ceil(first + self._ticks_per_cycle))
        self._cycles += 1
        if server.synchronous:
            server.step(len(ticks))
            await (self._await_done() if self._patient else self._await_done_or_time_out())
        else:
            server.step()
            # After a stall the match goes on from now; it does not race to catch up.
            start = max(self._due, trio.current_time() - self._period / 2)
            for tick in ticks if server.venue.legacy_viewers else ():
                await self._listen(start + (tick - first) / self._ticks_per_cycle * self._period)
                server.tick_legacy_see()
            self._due = start + self._period
            await self._listen(self._due)
        server.receive_all()

    async def _listen(self, deadline: float) -> None:
        with trio.move_on_at(deadline):
            await listen(self._server)

    async def _await_done(self) -> None:
        server = self._server
        server.prompt_coaches()
        if not server.awaited:
            await trio.lowlevel.checkpoint()
        while server.awaited:
            for endpoint in await server.host.ready():
                server.receive(endpoint)

    def _block_until_done(self, block_on: Blocker) -> None:
        """Sleep until the client served last has answered, by when most others have too.

        Waking through trio for each client in turn would cost more than the rest of the cycle.
        """
        server, stalled = self._server, False
        for _ in range(MAX_BLOCKS):
            if stalled or not server.awaited:
                server.prompt_coaches()
            waiting = len(server.awaited)
            if waiting == 0:
                return
            block_on(max(server.awaited, key=attrgetter("seat")).endpoint, BLOCK_TIME)
            server.receive_all()
            stalled = len(server.awaited) == waiting
        server.prompt_coaches()

    async def _await_done_or_time_out(self) -> None:
        server, start = self._server, trio.current_time()
        idle = not server.awaited and server.mode <= Call.TIME_OVER
        if self._block_on:
            self._block_until_done(self._block_on)
        if server.awaited or not self._block_on or self._cycles % CHECKPOINT_PERIOD == 0:
            with trio.move_on_at(start + DONE_TIMEOUT):
                await self._await_done()
            server.give_up_waiting()
        if idle or (server.time == 0 and server.mode == Call.BEFORE_KICK_OFF):
            await self._listen(start + IDLE_CYCLE)
        elif server.venue.monitors and self._cycles % MONITOR_PAUSE_PERIOD == 0:
            await self._listen(trio.current_time() + MONITOR_PAUSE)


async def listen(server: Server) -> None:
    """Take datagrams until cancelled, without stepping."""
    while True:
        for endpoint in await server.host.ready():
            server.receive(endpoint)


async def serve(
    server: Server, after_cycle: Callable[[], None] = lambda: None, block_on: Blocker | None = None
) -> None:
    """Run as rcssserver does: for ever, or in `auto_mode` until some cycles after the match."""
    clock = Clock(server, patient=False, block_on=block_on)
    cycles_left = int(server.options["server::game_over_wait"])
    while True:
        await clock.cycle()
        after_cycle()
        if server.mode == Call.TIME_OVER and server.options["server::auto_mode"]:
            cycles_left -= 1
            if cycles_left <= 0:
                return


async def host_match(
    host: Host,
    seed: int,
    joined: trio.Event,
    options: Options = MATCH_SETTINGS,
    game_log: Path | None = None,
    before_step: Hook | None = None,
    task_status: trio.TaskStatus[Server] = trio.TASK_STATUS_IGNORED,
) -> Result:
    """Play one embedded match on `host`, from when `joined` is set until `time_over`.

    `game_log` is a new file whose name ends in `.rcg`. The clock waits for `before_step`.
    """
    logging: Options = {"server::text_logging": False, "server::game_logging": bool(game_log)}
    if game_log:
        logging = {
            **logging,
            "server::game_log_fixed": True,
            "server::game_log_dir": str(game_log.parent),
            "server::game_log_fixed_name": game_log.stem,
        }
    server = Server(host, {**logging, **options}, seed, lockstep=True)
    try:
        task_status.started(server)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(listen, server)
            await joined.wait()
            nursery.cancel_scope.cancel()
        server.receive_all()
        clock = Clock(server, patient=True)
        while server.mode != Call.TIME_OVER:
            if before_step:
                await before_step(server)
            await clock.cycle()
    finally:
        server.close()
    return server.result()
