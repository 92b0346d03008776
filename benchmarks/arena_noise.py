"""The arena's chance against rcssserver's, sampled from both over UDP by the same clients.

    python benchmarks/arena_noise.py --samples 6000

Needs TOUCHLINE_RCSSSERVER. The referee is off, so that a scene can be repeated every cycle.
"""

import argparse
import contextlib
import re
import socket
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import stats
from two_servers import HOST, PORT, SERVERS, row, serving

from touchline.arena.setup import new_arena

Samples = dict[str, list[float]]

MARGIN = 5.0  # percent
OPTIONS = [
    *("server::synch_mode=true", "server::coach=true", "server::text_logging=false"),
    *("server::tackle_cycles=1", "server::catch_ban_cycle=0"),
    *("player::catchable_area_l_stretch_min=1.3", "server::game_logging=false"),
]
TYPE_FIELDS = (
    *("player_decay", "inertia_moment", "dash_power_rate", "stamina_inc_max", "kickable_margin"),
    *("kick_rand", "extra_stamina", "effort_max", "effort_min", "catchable_area_l_stretch"),
)
BALL_DECAY = 0.94
OBJECT = re.compile(r"\(\(([^()]*)\) ([^()]*)\)")


class Client:
    def __init__(self, port: int, init: str) -> None:
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.settimeout(30)
        self.socket.sendto(init.encode() + b"\0", (HOST, port))
        self.socket.connect(self.socket.recvfrom(8192)[1])

    def send(self, text: str) -> None:
        self.socket.send(text.encode() + b"\0")

    def read_until(self, start: str) -> list[str]:
        messages = [self.socket.recv(8192).decode()]
        while not messages[-1].startswith(start):
            messages.append(self.socket.recv(8192).decode())
        return messages


class Stage:
    """A trainer and three players of team A. Number 1 is a goalie."""

    def __init__(self) -> None:
        self.trainer = Client(PORT + 1, "(init (version 19))")
        roles = ("(goalie)", "", "")
        self.players = [Client(PORT, f"(init A (version 19){role})") for role in roles]
        self.clients = [self.trainer, *self.players]
        self.direct("(eye on)", "(change_mode play_on)")
        # Keep silent for a cycle, until the server's patience ends; after that all are in step.
        self.trainer.read_until("(think)")
        self.trainer.read_until("(think)")
        for player in self.players:
            player.send("(change_view narrow)(score)")
            player.read_until("(score")

    def direct(self, *commands: str) -> None:
        for command in commands:
            self.trainer.send(command)
        for _ in commands:
            self.trainer.read_until("(ok")

    def step(self, *commands: str) -> list[dict[str, list[float]]]:
        """What the trainer, and then each player, sees after the players' `commands`."""
        for client, command in zip(self.clients, ("", *commands, "", "", "")):
            client.send(command + "(done)")
        sights = [client.read_until("(think)")[-2] for client in self.clients]
        return [
            {name: [float(x) for x in values.split() if x not in "kt"] for name, values in seen}
            for seen in map(OBJECT.findall, sights)
        ]


@contextlib.contextmanager
def staged(server: str, *options: str) -> Iterator[Stage]:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(server, Path(folder), [*OPTIONS, *options]),
    ):
        yield Stage()


def note_vector(samples: Samples, name: str, error: complex) -> None:
    samples[f"{name}, length"].append(abs(error))
    samples[f"{name}, angle from the motion"].append(abs(np.angle(error, deg=True)))


def sample_strokes(server: str, count: int, samples: Samples) -> None:
    """Kicks, tackles and catches, with the ball's own noise off."""
    with staged(server, "server::ball_rand=0") as stage:
        stage.direct("(move (ball) 9 9)", "(move (player A 2) 0 0 0 0 0)")
        stage.direct("(change_player_type A 1 1)")
        for _ in range(count):
            stage.direct("(move (ball) 0.735 0 0 1 0)")
            ball = stage.step("", "(kick 50 0)")[0]["b"]
            note_vector(samples, "kick noise", complex(*ball[2:]) / BALL_DECAY - 1 - 1.35 * 0.875)
            stage.direct("(move (ball) 1.6 0.5)")
            ball = stage.step("", "(tackle 90)")[0]["b"]
            samples["tackle success"].append(float(any(ball[2:])))
            if any(ball[2:]):
                clean = 1.35j * (1 - np.angle(1.6 + 0.5j) / (2 * np.pi))
                note_vector(samples, "tackle noise", (complex(*ball[2:]) / BALL_DECAY - clean) / 1j)
            stage.direct("(move (player A 1) -45 0 0 0 0)", "(move (ball) -43.95 0)")
            goalie = stage.step("(catch 0)")[0]['p "A" 1 goalie']
            samples["catch success"].append(float(goalie[0] != -45))


def sample_motion_and_sight(server: str, count: int, samples: Samples) -> None:
    """Number 1 watches the ball, a flag, and number 2, who dashes and points. Number 3 turns."""
    with staged(server) as stage:
        stage.direct("(move (player A 1) -27 0 0 0 0)")
        stage.step("", "", "(gaussian_see)")
        for _ in range(count):
            moves = ("(player A 2) -2 3 0 0 0", "(player A 3) -40 -5 0 0 0", "(ball) 0 -3 0 2 0")
            stage.direct("(recover)", *(f"(move {move})" for move in moves))
            truth, seen, _, gaussian = stage.step("", "(dash 100)(pointto 1000 90)", "(turn 10)")
            note_vector(samples, "ball noise", complex(*truth["b"][:2]) - (2 - 3j))
            note_vector(samples, "dash noise", complex(*truth['p "A" 2'][:2]) - (-1.4 + 3j))
            samples["ball's motion seen at 30 m"].append(float(len(seen["b"]) > 2))
            samples["flag's motion seen at 27 m"].append(float(len(seen["f c"]) > 2))
            samples["number seen at 25 m"].append(float('p "A" 2' in seen))
            pointer = seen.get('p "A" 2') or seen['p "A"']
            samples["pointing error, degrees"].append(abs(pointer[-1] - 90))
            samples["gaussian_see error"].append(abs(gaussian["f c"][0] - abs(40 + 5j)))
            stage.direct("(move (player A 3) -40 -5 0 0 0)")
            turned = stage.step("", "", "(turn 150)")[0]['p "A" 3'][4]
            samples["turn error, degrees"].append(abs(turned - 150))


def sample_types(server: str, count: int, samples: Samples) -> None:
    """rcssserver writes any number of types into its log. The arena draws 17 for each seed."""
    if server == "arena":
        drawn = [
            np.asarray(new_arena(seed, {})[0].rules.types)[1:18] for seed in range(count // 17)
        ]
        samples.update({name: np.concatenate(drawn)[name].tolist() for name in TYPE_FIELDS})
        return
    with tempfile.TemporaryDirectory() as folder:
        with serving(server, Path(folder), [f"player::player_types={count + 1}"]):
            log = (Path(folder) / "incomplete.rcg").read_text().partition("(player_type (id 1)")[2]
        for name in TYPE_FIELDS:
            samples[name] = [float(value) for value in re.findall(rf"\({name} ([^()]+)\)", log)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=6000)
    count = parser.parse_args().samples
    real, ours = defaultdict(list), defaultdict(list)
    for server, samples in zip(SERVERS, (real, ours)):
        for sample in (sample_strokes, sample_motion_and_sight, sample_types):
            sample(server, count, samples)
    print("| Mean of | rcssserver | Arena | Difference | Agree | KS p |\n" + "|---" * 6 + "|")
    for name in real:
        shapes = stats.ks_2samp(real[name], ours[name]).pvalue
        print(row(name, real[name], ours[name], MARGIN), f"{shapes:.2f} |")


if __name__ == "__main__":
    main()
