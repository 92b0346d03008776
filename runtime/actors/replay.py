"""Runs actors again from a recording, with no server, and compares all that they put out."""

import math
import traceback
from collections import deque
from collections.abc import Iterable, Mapping

import attrs
import msgpack

from touchline.runtime.actors.actor import Actor, Event, Job, feed
from touchline.runtime.actors.bus import encode
from touchline.runtime.recording.frames import DAMAGE
from touchline.runtime.recording.journal import Journal
from touchline.runtime.recording.recorder import Recorder

Output = tuple[int, bytes]
# Enum look-ups are slow.
DATAGRAMS, JOB_DONE, SENT = Event.DATAGRAMS.value, Event.JOB_DONE.value, Event.SENT.value
MAX_SHOWN_CHARACTERS = 400


@attrs.frozen
class Difference:
    actor: str
    cycle: int
    recorded: str
    replayed: str

    def __str__(self) -> str:
        return (
            f"{self.actor} differs at cycle {self.cycle}\n"
            f"  recorded: {self.recorded}\n  replayed: {self.replayed}"
        )


class Rerun:
    """Feeds one actor its journal, and stands as its `Outbox`."""

    def __init__(self, actor: Actor, until: float = math.inf) -> None:
        self.actor = actor
        self.outputs_checked = 0
        self.tracebacks: list[str] = []  # of the crashes that happened again
        self.stopped = False
        self._until = until
        self._outputs: deque[Output] = deque()
        self._job: Job | None = None
        actor.outbox = self

    def check(self, journal: Journal) -> Difference | None:
        """Stops at a difference, or once the actor has acted in cycle `until`."""
        outputs, bounded = self._outputs, self._until < math.inf
        for entry in zip(journal.events, journal.payloads):
            if entry[0] >= SENT:
                replayed = outputs.popleft() if outputs else None
                if replayed != entry:
                    return self._difference(entry, replayed)
                self.outputs_checked += 1
                if bounded and entry[0] == SENT and self.actor.cycle >= self._until:
                    self.stopped = True
            elif outputs:
                return self.leftover()
            elif self.stopped or (bounded and self.actor.cycle > self._until):
                self.stopped = True
                break
            elif (result := self._feed(*entry)) != entry[1]:
                return self._difference(entry, None if result is None else (JOB_DONE, result))
        return None

    def leftover(self) -> Difference | None:
        """An output that the recording lacks."""
        return self._difference(None, self._outputs[0]) if self._outputs else None

    def rewrite(self, journal: Journal, fresh: Journal) -> None:
        """Copy the inputs to `fresh`, each followed by what the actor now puts out."""
        for event, payload in zip(journal.events, journal.payloads):
            if event < SENT and (fed := self._feed(event, payload)) is not None:
                fresh.add(event, fed)
                while self._outputs:
                    fresh.add(*self._outputs.popleft())

    def send(self, datagram: bytes) -> None:
        self._outputs.append((SENT, datagram))

    def publish(self, message: object) -> None:
        self._outputs.append((Event.PUBLISHED, encode(message)))

    def set_timer(self, seconds: float | None) -> None:
        """The recording says when it rang."""

    def start_job(self, job: Job) -> None:
        self._job = job

    @property
    def job_is_running(self) -> bool:
        return self._job is not None

    def leave(self, *, all_over: bool) -> None:
        """The recording ends by itself."""

    def _feed(self, event: int, payload: bytes) -> bytes | None:
        """Returns the payload as fed. A job is run again; None means that there was none."""
        try:
            if event == DATAGRAMS:
                self.actor.on_datagrams(payload)
                return payload
            if event == JOB_DONE:
                job, self._job, payload = self._job, None, b""
                if job is None:
                    return None
                payload = encode(job())
            feed(self.actor, event, payload)
        except Exception as error:
            self._outputs.append((Event.CRASHED, type(error).__name__.encode()))
            self.tracebacks.append(traceback.format_exc())
        return payload

    def _difference(self, recorded: Output | None, replayed: Output | None) -> Difference:
        shown = _spell(recorded), _spell(replayed)
        agreed = next((at for at, (old, new) in enumerate(zip(*shown)) if old != new), 0)
        start = max(0, agreed - MAX_SHOWN_CHARACTERS // 2)
        old, new = ("..." * (start > 0) + text[start:][:MAX_SHOWN_CHARACTERS] for text in shown)
        return Difference(self.actor.name, self.actor.cycle, old, new)


def first_difference(
    blocks: Iterable[list[Journal]], reruns: Mapping[int, Rerun], *, complete: bool
) -> Difference | None:
    """Replay the actors in `reruns`, which are keyed by seat."""
    for journals in blocks:
        playing = {seat: rerun for seat, rerun in reruns.items() if not rerun.stopped}
        if not playing:
            break
        found = [playing[each.seat].check(each) for each in journals if each.seat in playing]
        if any(found):
            return _earliest(found)
    return _earliest([rerun.leftover() for rerun in reruns.values()]) if complete else None


def rewrite(blocks: Iterable[list[Journal]], reruns: list[Rerun], recorder: Recorder) -> None:
    """Record the same inputs anew, with the outputs of the present code."""
    fresh = [recorder.new_journal() for _ in reruns]
    for journals in blocks:
        for journal in journals:
            if journal.seat < len(reruns):
                reruns[journal.seat].rewrite(journal, fresh[journal.seat])
        recorder.flush()


def _earliest(differences: list[Difference | None]) -> Difference | None:
    return min(filter(None, differences), key=lambda each: each.cycle, default=None)


def _spell(output: Output | None) -> str:
    if output is None:
        return "nothing"
    event, payload = output
    if event in (Event.PUBLISHED, JOB_DONE):
        try:
            return repr(msgpack.unpackb(payload))
        except DAMAGE:
            return "a job that failed"
    text = repr(payload.rstrip(b"\0"))[2:-1]
    return f"a crash with {text}" if event == Event.CRASHED else text
