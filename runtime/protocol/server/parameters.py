"""Writing `server_param`, `player_param` and `player_type`, as each protocol version has them."""

from collections.abc import Mapping
from typing import Any

from touchline.runtime.game.parameters import PlayerType, Rules

MONITOR_VERSION = 999  # monitors and game logs are told everything

_TYPE_FIELDS = list(PlayerType.__annotations__)
_VISION = _TYPE_FIELDS[_TYPE_FIELDS.index("unum_far_length") :]
_ILLEGAL_DEFENSE = [f"illegal_defense_{part}" for part in ("duration", "number", "dist_x", "width")]
# The first version that is told each of the later parameters.
SINCE = (
    {"red_card_probability": 15}
    | dict.fromkeys([*_ILLEGAL_DEFENSE, "fixed_teamname_l", "fixed_teamname_r"], 16)
    | dict.fromkeys(["max_catch_angle", "min_catch_angle"], 17)
    | {name: 19 if name.endswith("noise_rate") else 18 for name in _VISION}
    | dict.fromkeys(["coach_msg_file", "max_monitors"], MONITOR_VERSION)
)


def parameter_messages(rules: Rules, others: Mapping[str, str | int], version: int) -> list[bytes]:
    """The messages, without their NULs. `others` are the server's parameters outside `rules`."""
    server = dict(sorted((_fields(rules.server) | dict(others)).items()))
    messages = [("server_param", server), ("player_param", _fields(rules.player))]
    for type_id in range(rules.player.player_types):
        messages.append(("player_type", {"id": type_id} | _fields(rules.types[type_id])))
    return [_message(kind, values, version) for kind, values in messages]


def _fields(record: Any) -> dict[str, Any]:  # noqa: ANN401
    return dict(zip(record.dtype.names, record.item()))


def _message(kind: str, values: Mapping[str, Any], version: int) -> bytes:
    told = (name for name in values if SINCE.get(name, 0) <= version)
    pairs = "".join(f"({name} {_text(values[name])})" for name in told)
    return f"({kind} {pairs})".encode(errors="replace")


def _text(value: str | float) -> str:
    if isinstance(value, str):
        return '"{}"'.format(value.replace("\\", "\\\\").replace('"', '\\"'))
    return f"{value:.6g}" if isinstance(value, float) else f"{value:d}"
