"""A client that sees the whole pitch: the coach and the trainer."""

from touchline.agents.actor.client import Client
from touchline.runtime.protocol.client.commands import DONE, EYE_ON
from touchline.runtime.protocol.client.reader import GLOBAL, THINK

# Seconds until `(eye on)` is taken to be lost, and sent again.
EYE_PATIENCE = 2.0


class Watcher(Client):
    _has_seen = False

    def on_start(self) -> None:
        self.on_timer()

    def on_timer(self) -> None:
        if not self._has_seen:
            self.outbox.send(EYE_ON)
            self.outbox.set_timer(EYE_PATIENCE)

    def on_news(self, news: int) -> None:
        if news & GLOBAL:
            if not self._has_seen:
                self._has_seen = True
                self.outbox.set_timer(None)
            self.on_snapshot()
        if news & THINK:
            self.outbox.send(DONE)

    def on_snapshot(self) -> None:
        """A new cycle's `see_global` is in the percept."""
