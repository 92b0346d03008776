"""What an actor is: a state machine whose outputs depend only on its ordered inputs.

It reads no clock, socket or file. A `Shell` feeds it live and a replay feeds it from a recording,
both through `feed`, and it cannot tell which.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Protocol

from touchline.runtime.actors.bus import MalformedMessageError, decode

Job = Callable[[], object]


class Event(IntEnum):
    """An input or an output. Each comes with some bytes; recordings hold these numbers."""

    START = 0
    DATAGRAMS = 1  # all that were waiting, with a NUL between them
    MESSAGE = 2
    TIMER = 3
    JOB_DONE = 4  # with the job's result; nothing if it raised
    RESTART = 5
    # The rest are outputs.
    SENT = 6
    PUBLISHED = 7
    CRASHED = 8  # with the exception's type


class Outbox(Protocol):
    def send(self, datagram: bytes) -> None: ...

    def publish(self, message: object) -> None:
        """Put a frozen attrs value on the bus, for the actors that subscribe to its class."""

    def set_timer(self, seconds: float | None) -> None:
        """Ask for one `on_timer`, in place of any asked for before. None asks for none."""

    def start_job(self, job: Job) -> None:
        """Run `job` in a thread and pass its result to `on_job`. One job runs at a time.

        It must not change the actor, and should spend its time in code that releases the GIL.
        """

    @property
    def job_is_running(self) -> bool:
        """From `start_job` until just before `on_job`, or until the job's crash."""

    def leave(self, *, all_over: bool) -> None:
        """This actor's part is played; if `all_over`, everybody's is."""


class Actor:
    name: str
    outbox: Outbox
    # The classes of message that it takes from the bus, and that its jobs return.
    subscriptions: tuple[type, ...] = ()
    job_results: tuple[type, ...] = ()
    rejected_messages = 0

    @property
    def cycle(self) -> int:
        """The server's time, as far as the actor knows it."""
        raise NotImplementedError

    @property
    def holds_clock(self) -> bool:
        """Whether an embedded server must wait for its job, since an output hangs on it."""
        return True

    def on_start(self) -> None:
        pass

    def on_datagrams(self, datagrams: bytes) -> None:
        pass

    def on_message(self, message: object) -> None:
        pass

    def on_timer(self) -> None:
        pass

    def on_job(self, result: object) -> None:
        pass

    def on_restart(self) -> None:
        """After a crash: start afresh, keeping only what nobody will tell it again."""

    def explain(self) -> str:
        """What it believes now, and why it last acted as it did."""
        return ""


def feed(actor: Actor, event: int, payload: bytes) -> None:
    """Give `actor` one input."""
    match event:
        case Event.DATAGRAMS:
            actor.on_datagrams(payload)
        case Event.MESSAGE:
            try:
                message = decode(payload, actor.subscriptions)
            except MalformedMessageError:
                actor.rejected_messages += 1
            else:
                actor.on_message(message)
        case Event.TIMER:
            actor.on_timer()
        case Event.JOB_DONE:
            actor.on_job(decode(payload, actor.job_results))
        case Event.START:
            actor.on_start()
        case Event.RESTART:
            actor.on_restart()
