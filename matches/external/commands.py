"""The command lines of a match's server and teams."""

import re
import shlex
import sys
from pathlib import Path

from touchline.matches.fixtures import Fixture, GuestTeam, LearningTeam, Team
from touchline.runtime.errors import UserError

HOST = "127.0.0.1"
TRAINER_PORT_OFFSET, COACH_PORT_OFFSET = 1, 2
TOUCHLINE = shlex.join([sys.executable, "-P", "-m", "touchline"])
GAME_LOG = "match.rcg"
GUEST_PREFIX = "cmd:"  # of a TEAM that is somebody else's

PLACEHOLDERS = ("host", "port", "coach_port", "name")
PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")  # ${...} is the shell's
USUAL_FLAGS = "-h {host} -p {port} -P {coach_port} -t {name}"  # those of helios-base's start.sh
SERVER_OPTIONS = {
    "synch_mode": "true",
    "auto_mode": "true",
    "nr_extra_halfs": 0,
    "penalty_shoot_outs": "false",
    "connect_wait": 100_000,  # cycles; we do the waiting, and never start a team short
    "kick_off_wait": 50,  # cycles, for the second team's coach to join and choose its types
    "game_over_wait": 5,
    "text_logging": "false",
    "game_logging": "true",
    "game_log_compression": 0,
    "game_log_dated": "false",
    "game_log_fixed": "true",
    "game_log_fixed_name": Path(GAME_LOG).stem,
}


def guest_team(command: str) -> GuestTeam:
    """A command without placeholders gets the usual flags."""
    command = command.strip()
    if not command:
        raise UserError("cmd: needs a command, as in cmd:./start.sh")
    used = set(PLACEHOLDER.findall(command))
    if unknown := sorted(used - set(PLACEHOLDERS)):
        known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
        raise UserError(f"{{{unknown[0]}}} is no placeholder; they are {known}")
    if used and "port" not in used:
        raise UserError(f"{command!r} lacks {{port}}, so it would not find its server")
    return GuestTeam(command if used else f"{command} {USUAL_FLAGS}")


def guest_command(team: GuestTeam, host: str, port: int, coach_port: int, name: str) -> str:
    values = dict(zip(PLACEHOLDERS, (host, port, coach_port, name)))
    return PLACEHOLDER.sub(lambda found: str(values[found[1]]), team.command)


def port_options(port: int) -> dict[str, float]:
    return {
        "server::port": port,
        "server::coach_port": port + TRAINER_PORT_OFFSET,
        "server::olcoach_port": port + COACH_PORT_OFFSET,
    }


def server_command(fixture: Fixture, port: int, folder: Path) -> str:
    options = SERVER_OPTIONS | {"game_log_dir": f"'{folder}'"}
    words = [f"server::{name}={value}" for name, value in options.items()]
    words += [
        f"{name}={value}" for name, value in {**port_options(port), **fixture.options}.items()
    ]
    program = fixture.server or f"{TOUCHLINE} serve --seed {fixture.seed}"
    return f"{program.strip()} {shlex.join(words)} player::random_seed={fixture.seed}"


def team_command(team: Team, side: str, port: int, seed: int, folder: Path) -> str:
    """For a team of ours, this writes the policy file into `folder`."""
    name = f"{'Guest' if isinstance(team, GuestTeam) else 'Touchline'}_{side[0].upper()}"
    if isinstance(team, GuestTeam):
        return guest_command(team, HOST, port, port + COACH_PORT_OFFSET, name)
    if isinstance(team, LearningTeam):
        flags = team.flags
    else:
        (policy := folder / f"{side}.policy").write_bytes(team.policy_file)
        flags = "--policy", str(policy), "--no-learn"
    return (
        f"{TOUCHLINE} team --host {HOST} --port {port} --name {name} --seed {seed} "
        f"{shlex.join(flags)} --no-record --no-trainer --json"
    )
