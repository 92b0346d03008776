"""rcssserver's options, from a command line and from its configuration files."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from touchline.runtime.errors import UserError
from touchline.runtime.files import trying_to
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, PlayerParam, ServerParam
from touchline.runtime.game.percept import MAX_SPEECH_BYTES, MAX_SPEECHES

Value = bool | int | float | str
Options = Mapping[str, Value]
"""Values by their full names, such as `server::half_time`."""

MAX_FILE_BYTES = 1 << 20
MAX_FILES = 32
MAX_TEXT_LENGTH = 512
MAX_MAGNITUDE = 2**31 - 1
MAX_VOICES = (MAX_SPEECHES - 1) // 2  # heard from each team in one cycle
TEAM_NAME = r"[+-_a-z]{1,15}"  # as on rcssserver, all of ASCII from + to _ passes

# The server's parameters that compiled code has no use for.
OUTSIDE_RULES: dict[str, str | int] = {
    "coach_msg_file": "",
    "fixed_teamname_l": "",
    "fixed_teamname_r": "",
    "game_log_dir": "./",
    "game_log_fixed_name": "rcssserver",
    "keepaway_log_dir": "./",
    "keepaway_log_fixed_name": "rcssserver",
    "landmark_file": "~/.rcssserver-landmark.xml",
    "log_date_format": "%Y%m%d%H%M%S-",
    "max_monitors": -1,
    "team_l_start": "",
    "team_r_start": "",
    "text_log_dir": "./",
    "text_log_fixed_name": "rcssserver",
}
RULE_DEFAULTS: dict[str, Value] = {
    f"{group}::{name}": getattr(record, name)
    for group, record in (("server", ServerParam), ("player", PlayerParam))
    for name in record.__annotations__
}
DEFAULTS: dict[str, Value] = {
    **RULE_DEFAULTS,
    **{f"server::{name}": value for name, value in OUTSIDE_RULES.items()},
    "CSVSaver::save": False,
    "CSVSaver::filename": "rcssserver.csv",
}
# Every file that rcssserver writes names the version that wrote it. It sets nothing.
VERSION_STAMPS = ("server::version", "player::version", "CSVSaver::version")

NOT_IMPLEMENTED = re.compile(
    r"""CSVSaver::.* | player::stamina_inc_max_delta_factor | server::(
        keepaway.* | wind_.* | (ball|player)_weight | slowness_on_top_.*
        | team_actuator_noise | (p|kick_)rand_factor_[lr]
        | proper_goal_kicks | max_goal_kicks | stopped_ball_vel
        | clang_.*_win | clang_win_size | clang_mess_per_cycle | coach_msg_file | old_coach_hear
        | recv_step | synch_micro_sleep | synch_offset | synch_see_offset
        | landmark_file | control_radius | recover_init
        | send_comms | record_messages | log_times | profile | verbose
    )""",
    re.VERBOSE,
)
SMALL = 1e-6
RANGES = {
    r"server::(coach_|olcoach_)?port": (1, 65535),
    r"server::game_log_version": (4, 6),
    r"server::\w+_log_compression": (0, 9),
    r"server::say_(coach_)?msg_size": (0, MAX_SPEECH_BYTES),
    r"server::(ball|player)_decay": (SMALL, 1),
    r"server::(ball_rand|player_rand|\w+_probability)": (0, 1),
    r"server::(simulator_step|send_step|slow_down_factor|freeform_wait_period)": (1, 100_000),
    r"server::(hear_decay|maxpower|max_dash_power)": (1, MAX_MAGNITUDE),
    r"server::(ball_speed_max|kickable_margin|player_size|tackle_width)": (SMALL, MAX_MAGNITUDE),
    r"server::(nr_\w+_halfs|extra_half_time|quantize_step(_l)?|ball_size)": (0, MAX_MAGNITUDE),
    r"player::player_types": (1, MAX_PLAYER_TYPES),
}
SWITCHES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}

_COMMENT = r"\#[^\n]* | //[^\n]* | /\*.*?\*/"
_VALUE = r"""'[^']*' | "[^"]*" | [^\s\#'"]+"""
FILE_ITEM = re.compile(
    rf"\s+ | {_COMMENT} | (?P<name>[\w:]+) [ \t]* = [ \t]* (?P<value>{_VALUE})",
    re.VERBOSE | re.DOTALL,
)


def read_options(arguments: Iterable[str]) -> dict[str, Value]:
    """The options that `NAME=VALUE` and `include=FILE` arguments set. A later one wins."""
    options: dict[str, Value] = {}
    waiting = [_split(argument) for argument in arguments][::-1]
    files = 0
    while waiting:
        name, text = waiting.pop()
        if len(text) >= 2 and text[0] == text[-1] and text[0] in "'\"":
            text = text[1:-1]
        if name == "include":
            files += 1
            if files > MAX_FILES:
                raise UserError(
                    f"more than {MAX_FILES} included files: does {text} include itself?"
                )
            waiting += _read_file(Path(text).expanduser())[::-1]
        elif name not in VERSION_STAMPS:
            options[name] = _read_value(name, text)
    return options


def complete_options(chosen: Options) -> dict[str, Value]:
    """`chosen` with the defaults for all the rest, once it is known that the arena can obey."""
    for name, value in chosen.items():
        if value != _default(name):
            _check(name, value)
    options = DEFAULTS | dict(chosen)
    for name in ("server::sense_body_step", "server::send_vi_step"):
        if options[name] != options["server::simulator_step"]:
            raise UserError(f"{name} must equal server::simulator_step; no other is implemented")
    if int(options["server::hear_max"]) // int(options["server::hear_decay"]) > MAX_VOICES:
        raise UserError(f"server::hear_max may allow at most {MAX_VOICES} messages in a cycle")
    return options


def _split(argument: str) -> tuple[str, str]:
    name, equals, text = argument.lstrip("-").partition("=")
    if not equals:
        raise UserError(f"cannot read {argument!r}: an option looks like server::half_time=300")
    return name.strip(), text.strip()


def _read_file(path: Path) -> list[tuple[str, str]]:
    with trying_to(f"read {path}"), path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise UserError(f"{path} is larger than {MAX_FILE_BYTES} bytes")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeError as error:
        raise UserError(f"cannot read {path}: it is not UTF-8 text") from error
    text = "\n".join(text.splitlines())
    items, at = [], 0
    while at < len(text):
        item = FILE_ITEM.match(text, at)
        if item is None:
            line = text.count("\n", 0, at) + 1
            raise UserError(f"{path}, line {line}: expected NAME = VALUE")
        if item["name"]:
            items.append((item["name"], item["value"]))
        at = item.end()
    return items


def _default(name: str) -> Value:
    if name not in DEFAULTS:
        hint = "; use --seed" if name == "server::random_seed" else ""
        raise UserError(f"unknown option {name}{hint}")
    return DEFAULTS[name]


def _read_value(name: str, text: str) -> Value:
    kind = type(_default(name))
    try:
        return SWITCHES[text.lower()] if kind is bool else kind(text)
    except KeyError, ValueError:
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
        raise UserError(f"{name} must be {wanted}, not {text!r}") from None


def _check(name: str, value: Value) -> None:
    if NOT_IMPLEMENTED.fullmatch(name):
        raise UserError(f"{name} is not implemented; leave it at {str(DEFAULTS[name]).lower()!r}")
    if isinstance(value, str):
        if len(value) > MAX_TEXT_LENGTH or not value.isprintable():
            raise UserError(f"{name} must be one line of at most {MAX_TEXT_LENGTH} characters")
        if "fixed_teamname" in name and not re.fullmatch(TEAM_NAME, value):
            raise UserError(f"{name} is no legal team name: {value!r}")
        return
    spans = (span for names, span in RANGES.items() if re.fullmatch(names, name))
    low, high = next(spans, (-MAX_MAGNITUDE - 1, MAX_MAGNITUDE))
    if not low <= value <= high:
        raise UserError(f"{name} must lie between {low} and {high}, not {value}")
