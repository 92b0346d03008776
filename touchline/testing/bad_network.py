"""A short match under real-time rules on a faulty network, with checks of what must still hold."""

import re
from collections import Counter
from pathlib import Path

import trio

from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import load_policy
from touchline.runtime.actors.supervisor import Ending
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.recording.frames import Recording
from touchline.runtime.transport.faulty import Faults, FaultyNetwork
from touchline.runtime.transport.interface import Address
from touchline.wiring import compiled
from touchline.wiring.cast import Lineup
from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
from touchline.wiring.replaying import replay
from touchline.wiring.session import Report, Session

BODY_COMMAND = re.compile(rb"\((?:dash|turn|kick|tackle|catch|move) ")
# Words, plain decimals, one level of brackets, and speech.
COMMANDS = re.compile(
    rb"""(?:\([a-z_]+(?:\ (?!nan|inf)[a-z]+|\ -?\d+(?:\.\d+)?|\ "[^"]*"|\ \((?:"[^"]*"|[^()"])*\))*
    \))+\0""",
    re.VERBOSE,
)
SECONDS_TO_JOIN = 120
SECONDS_PER_SECOND_OF_PLAY = 10  # stoppages included; beyond that the match is taken to hang
# A player who misses the call of play_on may wait until the referee would have dropped the ball.
LONGEST_PAUSE = 120  # play_on cycles in a row without a body command
LEAST_ACTIVITY = 0.5  # the share of all players' play_on cycles with a body command
CALL = re.compile(rb"\(hear \d+ referee (\w+)\)")


class Traffic:
    """Watches the datagrams as they are sent, before any fault."""

    def __init__(self) -> None:
        self.malformed: list[bytes] = []
        self.pauses: Counter[Address] = Counter()  # each player's, so far
        self.longest_pause = self.play_on_cycles = self.active_cycles = 0
        self._clients: set[Address] = set()
        self._playing = False

    def __call__(self, sender: Address, receiver: Address, datagram: bytes) -> None:
        if datagram.startswith(b"(sense_body"):
            self.play_on_cycles += self._playing
            self.pauses[receiver] += self._playing
            self.longest_pause = max(self.longest_pause, self.pauses[receiver])
        elif datagram.startswith(b"(init ") and b"(version" in datagram:
            self._clients.add(sender)
        elif sender in self._clients:
            actions = len(BODY_COMMAND.findall(datagram.partition(b"(say")[0]))
            if actions > 1 or not COMMANDS.fullmatch(datagram):
                self.malformed.append(datagram)
            if actions and self.pauses[sender]:
                self.active_cycles += 1
                self.pauses[sender] = 0
        elif heard := CALL.match(datagram):
            self._playing = heard[1] == b"play_on"
            if receiver in self.pauses:
                self.pauses[receiver] = 0


async def play_on_bad_network(
    seed: int, recording: Path, faults: Faults | None = None, half_seconds: int = 15
) -> tuple[Report, Counter[str]]:
    """Needs a mock clock that jumps. Returns the report, and how often each fault struck.

    A failure, of whatever kind, names the seed that repeats it.
    """
    warm_up(compiled.MATCH)
    knowledge, traffic = Knowledge(load_policy("default")), Traffic()
    lineups = Lineup(TEAM_NAMES[0], knowledge, True, budget=0), Lineup(TEAM_NAMES[1], knowledge)
    session = Session(lineups, seed, recording)
    network = FaultyNetwork(seed, faults or Faults(), traffic)
    options = {"server::synch_mode": False, "server::half_time": half_seconds}
    try:
        with trio.fail_after(SECONDS_TO_JOIN + 2 * half_seconds * SECONDS_PER_SECOND_OF_PLAY):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(network.carry)
                await EmbeddedMatch(session, options, network=network).play()
                nursery.cancel_scope.cancel()
        report = session.report()
        broken = _broken_invariants(report, traffic, network.counts, Recording(recording))
    except Exception as error:
        raise AssertionError(f"seed {seed}: {error!r}") from error
    if broken:
        raise AssertionError(f"seed {seed}: " + "; ".join(broken))
    return report, network.counts


def _broken_invariants(
    report: Report, traffic: Traffic, faults: Counter[str], recording: Recording
) -> list[str]:
    activity = traffic.active_cycles / max(traffic.play_on_cycles, 1)
    difference = replay(recording).difference
    invariants = {
        f"the match ended as {report.ending}": report.ending is Ending.OVER,
        f"actors crashed: {report.crashes}": not report.crashes,
        f"malformed commands: {traffic.malformed[:3]}": not traffic.malformed,
        f"only {len(traffic.pauses)} players took part": len(traffic.pauses) == PLAYERS,
        f"a player stood for {traffic.longest_pause} cycles": traffic.longest_pause
        <= LONGEST_PAUSE,
        f"players acted in only {activity:.0%} of play_on cycles": activity >= LEAST_ACTIVITY,
        # A cut datagram may also have been duplicated.
        "sound datagrams were dropped": report.dropped_datagrams <= 2 * faults["truncated"],
        f"in the replay, {difference}": difference is None,
    }
    return [complaint for complaint, holds in invariants.items() if not holds]
