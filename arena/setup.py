"""Making an arena: its rules, its player types and its players."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from touchline.arena.physics.stamina import refresh
from touchline.arena.squads import bench_place
from touchline.arena.state import DISTANCE_LEVELS, FOCUS_VERSION, Arena, Scale, team_of
from touchline.runtime.game.chance import seed_chance
from touchline.runtime.game.conduct import cycles_in, half_cycles, has_referee
from touchline.runtime.game.parameters import PlayerParam, PlayerType, Rules, ServerParam
from touchline.runtime.game.pitch import LEFT, PLAYERS, RIGHT, TEAM_SIZE
from touchline.runtime.jit.records import Array, new_array

Settings = Mapping[str, float]
"""Numeric options by their full names, such as `server::half_time`; booleans are numbers."""

LATEST_VERSION = 19
MATCH_SETTINGS: Settings = {
    "server::auto_mode": True,
    "server::synch_mode": True,
    "server::kick_off_wait": 20,
    "server::nr_extra_halfs": 0,
    "server::penalty_shoot_outs": False,
}
"""A match that runs by itself and ends after normal time, as embedded and fast matches do."""

SLOWED_DOWN = ("simulator_step", "sense_body_step", "send_vi_step", "send_step", "synch_offset")
MAX_TYPE_DRAWS = 1000
TYPE_BATCH = 256
# Each use of the seed has a stream of its own.
PLAY_STREAM, SENSE_STREAM, OPENING_STREAM, TYPE_STREAM = range(4)


def new_arena(seed: int, settings: Settings) -> Array[Arena]:
    """An empty pitch before kick-off. The seed fixes the player types and all else by chance."""
    arenas = new_array(Arena)
    arena = arenas[0]
    rules, server = arena.rules, arena.rules.server
    for option, value in settings.items():
        group, name = option.split("::")
        record: Any = getattr(rules, group)
        record[name] = value if isinstance(value, int) else _six_digits(value)
    if rules.player.random_seed < 0:
        rules.player.random_seed = seed % 2**31
    _draw_types(rules)

    for name in SLOWED_DOWN:
        setattr(server, name, getattr(server, name) * server.slow_down_factor)
    arena.half_cycles = half_cycles(server)
    arena.extra_half_cycles = cycles_in(server, server.extra_half_time)
    _fill_scale(arena.mover_scale, server.quantize_step)
    _fill_scale(arena.landmark_scale, server.quantize_step_l)
    seed_chance(arena.chance, seed, PLAY_STREAM)
    arena.ball.radius = server.ball_size
    arena.referee.on_duty = has_referee(server)
    arena.squads[0].goals, arena.squads[1].goals = server.start_goal_l, server.start_goal_r
    for seat in range(PLAYERS):
        player, arena.roster[seat] = arena.players[seat], seat
        player.side, player.unum = LEFT if seat < TEAM_SIZE else RIGHT, seat % TEAM_SIZE + 1
        player.pos, player.radius = bench_place(player.side, player.unum), server.player_size
        seed_chance(player.senses, seed, SENSE_STREAM, seat)
        seed_chance(player.opening_senses, seed, OPENING_STREAM, seat)
        refresh(rules, player)
    return arenas


def join_player(arena: Arena, side: int, goalie: bool, version: int = LATEST_VERSION) -> int:
    """Bring on the next player of `side`, which must have room, and return his seat."""
    squad = arena.squads[team_of(side)]
    seat = team_of(side) * TEAM_SIZE + int(squad.joined)
    squad.joined += 1
    player = arena.players[seat]
    player.present, player.goalie, player.version = True, goalie, version
    player.synch_see = version >= FOCUS_VERSION
    return seat


def join_teams(arena: Arena) -> None:
    """Bring on two full teams, with number 1 in goal. Coaches need not join."""
    for side in (LEFT, RIGHT):
        for unum in range(1, TEAM_SIZE + 1):
            join_player(arena, side, goalie=unum == 1)


def digest_text(arena: Arena) -> str:
    """The digest of every cycle so far, as users see it."""
    return f"{arena.digest:014x}"


def _six_digits(value: float) -> float:
    return float(f"{value:.6g}")


def _fill_scale(scale: Scale, step: float) -> None:
    scale.step = step
    with np.errstate(over="ignore"):
        np.exp(np.arange(DISTANCE_LEVELS) * step, out=np.asarray(scale.levels))


def _default_type(server: ServerParam) -> dict[str, float]:
    """The fields of type 0 that follow the server's parameters."""
    shared = [name for name in PlayerType.__annotations__ if name in ServerParam.__annotations__]
    return {name: float(getattr(server, name)) for name in shared} | {
        "effort_max": float(server.effort_init),
        "catchable_area_l_stretch": 1.0,
    }


def _draw_types(rules: Rules) -> None:
    """Fill the types. Candidates are drawn until enough are viable; type 0 fills any gap."""
    server, count = rules.server, int(rules.player.player_types)
    generator = np.random.default_rng([int(rules.player.random_seed), TYPE_STREAM])
    default = _default_type(server)
    chosen = {name: [value] for name, value in default.items()}
    for _ in range(0, MAX_TYPE_DRAWS * count, TYPE_BATCH):
        drawn = _candidates(default, rules.player, generator)
        viable = _viable(server, drawn)
        for name, values in chosen.items():
            values += drawn[name][viable].tolist()
        if len(chosen["player_size"]) >= count:
            break
    types: Any = rules.types
    for name, values in chosen.items():
        padded = (values + [default[name]] * count)[:count]
        types[name][:count] = [_six_digits(value) for value in padded]


def _candidates(
    default: dict[str, float], ranges: PlayerParam, generator: np.random.Generator
) -> dict[str, Any]:
    """A batch of types. Each draw improves one quality at the price of another."""

    def change(name: str) -> Any:  # noqa: ANN401
        low, high = getattr(ranges, f"{name}_min"), getattr(ranges, f"{name}_max")
        return low + (high - low) * generator.random(TYPE_BATCH)

    decay, power = change("player_decay_delta"), change("new_dash_power_rate_delta")
    margin, extra = change("kickable_margin_delta"), change("extra_stamina_delta")
    kick_power = change("kick_power_rate_delta")
    changes = {
        "player_speed_max": change("player_speed_max_delta"),
        "player_size": change("dash_power_rate_delta") * ranges.player_size_delta_factor,
        "player_decay": decay,
        "inertia_moment": decay * ranges.inertia_moment_delta_factor,
        "dash_power_rate": power,
        "stamina_inc_max": power * ranges.new_stamina_inc_max_delta_factor,
        "kickable_margin": margin,
        "kick_rand": margin * ranges.kick_rand_delta_factor,
        "extra_stamina": extra,
        "effort_max": extra * ranges.effort_max_delta_factor,
        "effort_min": extra * ranges.effort_min_delta_factor,
        "kick_power_rate": kick_power,
        "foul_detect_probability": kick_power * ranges.foul_detect_probability_delta_factor,
        "catchable_area_l_stretch": change("catchable_area_l_stretch") - 1.0,
    }
    unchanged = np.zeros(TYPE_BATCH)
    return {name: value + changes.get(name, unchanged) for name, value in default.items()}


def _viable(server: ServerParam, drawn: dict[str, Any]) -> Any:  # noqa: ANN401
    """Which candidates make physical sense and have a top speed within the limits."""
    positive = ["player_speed_max", "player_size", "player_decay", "dash_power_rate"]
    positive += ["stamina_inc_max", "kickable_margin", "effort_max", "effort_min"]
    checks = [drawn[name] > 0 for name in positive]
    checks += [drawn[name] >= 0 for name in ("inertia_moment", "kick_rand", "extra_stamina")]
    push = server.maxpower * drawn["dash_power_rate"] * drawn["effort_max"]
    drag = 1.0 - drawn["player_decay"]
    checks += [server.player_speed_max_min * drag <= push, push <= drawn["player_speed_max"] * drag]
    return np.all(checks, axis=0)
