"""A server in memory, stepped by hand, with clients that speak plain text."""

import re

import pytest

from touchline.arena.server.server import Server
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.transport.memory import MemoryNetwork
from touchline.wiring import compiled

QUIET = {
    "server::synch_mode": True,
    "server::coach_w_referee": True,
    "server::game_logging": False,
    "server::text_logging": False,
    "server::ball_rand": 0.0,
    "server::player_rand": 0.0,
    "server::kick_rand": 0.0,
    "player::allow_mult_default_type": True,
}


class Client:
    def __init__(self, ground, port, request):
        self.server, self.endpoint = ground.server, ground.clients.open()
        self.endpoint.send_to(request.encode("latin-1") + b"\0", ("memory", port))
        self.server.receive_all()
        replies = self.endpoint.drain_from()
        self.endpoint.connect(replies[0][1])
        self.welcome = [datagram.decode().rstrip("\0") for datagram, _ in replies]

    def send(self, message):
        self.endpoint.send(message if isinstance(message, bytes) else message.encode() + b"\0")
        self.server.receive_all()

    def read(self, start=""):
        messages = [datagram.decode().removesuffix("\0") for datagram in self.endpoint.drain()]
        return [message for message in messages if message.startswith(start)]

    def ask(self, message):
        self.read()
        self.send(message)
        return self.read()


class Ground:
    """Team A plays on the left. Players go by names such as "A2"; number 1 is the goalie."""

    def __init__(self, a=3, b=3, seed=1, more=None, **options):
        self.network = MemoryNetwork()
        self.clients = self.network.host()
        named = {f"server::{name}": value for name, value in options.items()}
        self.server = Server(self.network.host(), QUIET | named | (more or {}), seed)
        self.arena = self.server.venue.arena
        self.trainer = self.join("(init (version 19))", 6001)
        self.trainer.send("(ear on)")
        self.players = {
            f"{team}{unum}": self.join(f"(init {team} (version 19){' (goalie)' * (unum == 1)})")
            for team, size in (("A", a), ("B", b))
            for unum in range(1, size + 1)
        }

    def join(self, request, port=6000):
        return Client(self, port, request)

    def __getitem__(self, name):
        return self.arena.players["AB".index(name[0]) * 11 + int(name[1:]) - 1]

    def stage(self, ball, vel=0j, mode="play_on", **places):
        """A place is a point, or a point and a body angle."""
        self.trainer.send("(move (ball) 0 36)")
        self.trainer.send("(change_mode play_on)")
        for name, place in places.items():
            pos, body = place if isinstance(place, tuple) else (place, 0)
            who = f"(player {name[0]} {name[1:]})"
            self.trainer.send(f"(move {who} {pos.real} {pos.imag} {body} 0 0)")
        self.trainer.send(f"(move (ball) {ball.real} {ball.imag} 0 {vel.real} {vel.imag})")
        self.trainer.send(f"(change_mode {mode})")
        for client in (self.trainer, *self.players.values()):
            client.read()

    def step(self, cycles=1, **commands):
        """Play, with `commands` in the first cycle. Returns the referee's words."""
        for name, command in commands.items():
            self.players[name].send(command)
        for _ in range(cycles):
            self.server.step()
        return [re.split("[ )]", call)[3] for call in self.trainer.read("(hear referee")]


@pytest.fixture(scope="session")
def ground():
    warm_up([compiled.SERVER])
    return Ground
