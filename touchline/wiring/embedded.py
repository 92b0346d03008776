"""An embedded match: two teams of actors and the arena, over channels in memory."""

from pathlib import Path

import trio

from touchline.arena.server.options import Options
from touchline.arena.server.server import Result, Server
from touchline.arena.server.shell import host_match
from touchline.arena.setup import MATCH_SETTINGS
from touchline.runtime.actors.joining import Party
from touchline.runtime.actors.supervisor import Pace
from touchline.runtime.protocol.client.handshake import Post
from touchline.runtime.transport.memory import HOST_NAME, MemoryNetwork
from touchline.wiring.session import Session
from touchline.wiring.wire import ELEVEN

TEAM_NAMES = ("Left", "Right")
PATIENCE = 60.0  # seconds; the server is up before anybody joins


class EmbeddedMatch:
    """With learning off, it is the very match that `FastMatch` plays from the same seed."""

    def __init__(
        self,
        session: Session,
        options: Options | None = None,
        game_log: Path | None = None,
        network: MemoryNetwork | None = None,
    ) -> None:
        """`options` are rcssserver's. With `server::synch_mode` off, use a mock clock."""
        self.session = session
        self._options = {**MATCH_SETTINGS, "server::coach_w_referee": True, **(options or {})}
        self._game_log = game_log
        self._network = network or MemoryNetwork()
        self._server: Server | None = None

    @property
    def result(self) -> Result | None:
        """The server's account of the match so far."""
        return self._server.result() if self._server else None

    async def play(self) -> None:
        session, joined = self.session, trio.Event()
        ground, host = self._network.host(), self._network.host()
        pace = Pace.LOCKSTEP if self._options["server::synch_mode"] else Pace.VIRTUAL
        async with trio.open_nursery() as nursery:
            settings = session.seed, joined, self._options, self._game_log
            self._server = server = await nursery.start(host_match, ground, *settings)
            with Party(host) as party:
                for option, post, team in self._entries():
                    address = HOST_NAME, int(server.options[f"server::{option}"])
                    await party.join(address, post, team, PATIENCE)
                await party.gather_parameters()
                await session.perform(host, party, pace, joined.set)
            nursery.cancel_scope.cancel()

    def _entries(self) -> list[tuple[str, Post, str]]:
        """Who joins on which port, in order."""
        names = [lineup.name for lineup in self.session.lineups]
        return [
            *(("port", post, name) for name in names for post in ELEVEN),
            *(("olcoach_port", Post.COACH, name) for name in names),
            ("coach_port", Post.TRAINER, ""),
        ]
