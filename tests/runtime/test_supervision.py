import threading

import attrs
import pytest
import trio

from touchline.runtime.actors.actor import Actor, Event, feed
from touchline.runtime.actors.bus import encode
from touchline.runtime.actors.shell import MAX_RESTARTS
from touchline.runtime.actors.supervisor import SERVER_SILENCE, Ending, Pace, Supervisor
from touchline.runtime.protocol.client.commands import DONE, THINK
from touchline.runtime.recording.recorder import Recorder
from touchline.runtime.transport.memory import MemoryNetwork


@attrs.frozen
class Note:
    number: int = attrs.field(validator=attrs.validators.ge(0))


class Toy(Actor):
    """Answers each `(think)`, after doing what `trick` does."""

    subscriptions = job_results = (Note,)
    cycle = 0

    def __init__(self, name, trick=lambda toy: None):
        self.name, self.trick, self.notes, self.restarts = name, trick, [], 0

    def on_datagrams(self, datagrams):
        self.cycle += 1
        self.trick(self)
        self.outbox.send(b"(turn 1)" + DONE)

    def on_message(self, message):
        self.notes.append((self.cycle, message.number))

    def on_job(self, result):
        self.outbox.publish(result)

    def on_restart(self):
        self.restarts += 1


async def play(toys, cycles, pace=Pace.SYNCH):
    """A server that waits for every answer, and then falls silent. Returns what it was sent."""
    network = MemoryNetwork()
    ground, host = network.host(), network.host()
    supervisor, answers = Supervisor(host, Recorder(None, {}), pace), {}
    for toy in toys:
        near, far = host.open(), ground.open()
        near.connect(far.address)
        far.connect(near.address)
        supervisor.add(toy, near)
        answers[far] = []
    supervisor.use_as_bell(near)

    async def serve():
        for cycle in range(cycles):
            for line in answers:
                line.send(THINK)
            while any(len(sent) <= cycle for sent in answers.values()):
                for line in await ground.ready():
                    answers[line] += line.drain()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(serve)
        ending = await supervisor.run(lambda: None)
        nursery.cancel_scope.cancel()
    return ending, supervisor.crashes, list(answers.values())


def crash_at(*cycles):
    def trick(toy):
        if toy.cycle in cycles:
            raise ZeroDivisionError("oops")

    return trick


def end_at(cycle, trick=lambda toy: None):
    def ending(toy):
        trick(toy)
        if toy.cycle == cycle:
            toy.outbox.leave(all_over=True)

    return ending


async def test_a_crashed_actor_is_named_answered_for_and_restarted(autojump_clock, caplog):
    frail = Toy("frail", crash_at(2))
    _, crashes, (its, others) = await play([frail, Toy("sound")], 3)
    assert [(crash.actor, crash.cycle, crash.restarted) for crash in crashes] == [
        ("frail", 2, True)
    ]
    assert its == [b"(turn 1)" + DONE, DONE, b"(turn 1)" + DONE]
    assert others == [b"(turn 1)" + DONE] * 3
    assert frail.restarts == 1
    assert "frail crashed at cycle 2" in caplog.text
    assert 'raise ZeroDivisionError("oops")' in caplog.text


async def test_restarts_are_bounded_and_the_rest_play_on(autojump_clock):
    hopeless = Toy("hopeless", crash_at(*range(99)))
    ending, crashes, (its, others) = await play([hopeless, Toy("sound", end_at(50))], 50)
    assert (ending, hopeless.restarts, crashes[-1].restarted) == (Ending.OVER, MAX_RESTARTS, False)
    assert (its, len(others)) == ([DONE] * 50, 50)


async def test_a_job_that_raises_is_a_crash_of_its_actor():
    def start(toy):
        if toy.cycle == 1:
            toy.outbox.start_job(lambda: 1 / 0)

    _, (crash,), _ = await play([Toy("learner", end_at(3, start))], 3, Pace.LOCKSTEP)
    assert "ZeroDivisionError" in crash.error


async def test_a_silent_server_ends_the_run(autojump_clock):
    ending, _, _ = await play([Toy("one"), Toy("two")], 2)
    assert ending is Ending.SERVER_GONE
    assert SERVER_SILENCE < trio.current_time() < SERVER_SILENCE + 2


async def test_on_the_wire_nobody_waits_for_a_stalled_job():
    released = threading.Event()

    def stall_until_the_last_cycle(toy):
        if toy.cycle == 1:
            toy.outbox.start_job(lambda: Note(released.wait(30)))
        elif toy.cycle == 300:
            released.set()

    toys = [Toy("learner", end_at(300, stall_until_the_last_cycle)), Toy("player", end_at(300))]
    await play(toys, 300)
    assert toys[1].notes == [(300, 1)]


async def test_in_lockstep_messages_and_jobs_take_effect_in_order_before_the_next_cycle():
    def chat(number):
        def trick(toy):
            toy.outbox.publish(Note(number))
            if number == 0:
                toy.outbox.start_job(lambda: Note(99))

        return end_at(10, trick)

    toys = [Toy(str(number), chat(number)) for number in range(5)]
    await play(toys, 10, Pace.LOCKSTEP)
    for toy in toys:
        assert toy.notes == [(cycle, n) for cycle in range(1, 11) for n in (0, 99, 1, 2, 3, 4)]


@pytest.mark.parametrize("packed", [b"", b"\xc1", encode(Note(1))[:-1] + b"\xff", b"\x92\xa1X\x80"])
def test_a_message_that_fails_validation_is_rejected(packed):
    toy = Toy("toy")
    feed(toy, Event.MESSAGE, packed)
    assert (toy.notes, toy.rejected_messages) == ([], 1)
