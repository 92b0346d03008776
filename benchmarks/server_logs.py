"""What rcssserver's own logs say about our players."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from touchline.agents.actor.player import Player
from touchline.runtime.actors.replay import Rerun, first_difference
from touchline.runtime.game.modes import Call
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.protocol.client.referee import SIDE_LETTERS
from touchline.runtime.recording.entries import read_journals
from touchline.runtime.recording.frames import Recording
from touchline.wiring import compiled
from touchline.wiring.cast import build_actors, cast_of

POSITION = re.compile(r"\(\(([lr]) (\d+)\) \d+ 0x\w+ (\S+) (\S+)")
BODY_COMMAND = r"^(\d+),0\tRecv {}_(\d+): .*\((?:dash|turn|kick|tackle|catch|move) "
Frames = dict[int, dict[tuple[str, int], complex]]


def play_on_frames(game_log: Path) -> Frames:
    """Where the players stood in each play_on cycle."""
    frames: Frames = {}
    playing = False
    for line in game_log.read_text().splitlines():
        if line.startswith("(playmode"):
            playing = line.endswith("play_on)")
        elif playing and line.startswith("(show"):
            places = POSITION.findall(line)
            frame = {(side, int(n)): complex(float(x), float(y)) for side, n, x, y in places}
            frames.setdefault(int(line.split(maxsplit=2)[1]), frame)
    return frames


def missed_cycles(command_log: Path, frames: Frames, team: str) -> dict[int, int]:
    """For each of our players, the play_on cycles in which the server got no body command."""
    pattern = re.compile(BODY_COMMAND.format(team), re.MULTILINE)
    sent = {(int(time), int(unum)) for time, unum in pattern.findall(command_log.read_text())}
    missed = Counter(unum for time in frames for unum in range(1, 12) if (time, unum) not in sent)
    return dict(sorted(missed.items()))


class Locator(Rerun):
    """Notes how far from his true position a replayed player believed himself to be."""

    def __init__(self, player: Player, frames: Frames) -> None:
        super().__init__(player)
        self.player, self.frames = player, frames
        self.errors: list[float] = []

    def send(self, datagram: bytes) -> None:
        super().send(datagram)
        welcome, frame = self.player.welcome, self.frames.get(self.player.cycle)
        if frame and self.player.listener.mode.call is Call.PLAY_ON:
            believed = self.player.minds["world"]["players"]["pos"][0, welcome.unum - 1]
            true = frame[SIDE_LETTERS[welcome.side], welcome.unum]
            self.errors.append(abs(believed * welcome.side - true))


def mean_position_error(path: Path, frames: Frames) -> float:
    warm_up(compiled.TEAM)
    recording = Recording(path)
    actors = enumerate(build_actors(cast_of(recording.header)))
    reruns = {seat: Locator(each, frames) for seat, each in actors if isinstance(each, Player)}
    if difference := first_difference(read_journals(recording), reruns, complete=True):
        raise SystemExit(str(difference))
    return float(np.mean([error for rerun in reruns.values() for error in rerun.errors]))
