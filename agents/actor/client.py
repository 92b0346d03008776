"""What the player, the coach and the trainer have in common."""

from typing import Any, cast

from touchline.runtime.actors.actor import Actor
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import Percept
from touchline.runtime.jit.records import Array
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.runtime.protocol.client.listener import Listener
from touchline.runtime.protocol.client.reader import RARE
from touchline.runtime.protocol.client.referee import Ruling


def field_of(records: Array[Any], name: str) -> Any:  # noqa: ANN401
    """One field of a lone record, as an array that an entry accepts. It shares the memory."""
    return cast(Any, records)[name]


class Client(Actor):
    """An actor on a server. Its listener outlives a crash; `on_restart` makes all else anew."""

    def __init__(self, name: str, welcome: Welcome, percepts: Array[Percept]) -> None:
        self.name = name
        self.welcome = welcome
        self.listener = Listener(welcome, percepts)

    @property
    def cycle(self) -> int:
        return self.listener.time

    def on_datagrams(self, datagrams: bytes) -> None:
        news = self.listener.read(datagrams)
        if news & RARE:
            for ruling in self.listener.rulings:
                if ruling.call is Call.TIME_OVER:
                    self.outbox.leave(all_over=True)
                self.on_ruling(ruling)
        self.on_news(news)

    def on_ruling(self, ruling: Ruling) -> None:
        """The referee has spoken."""

    def on_news(self, news: int) -> None:
        """Messages of the kinds in `news` have been read into the percept."""
