"""`touchline drill`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from touchline.cli.drill_options import DrillName, News, Vision, stored_policy
from touchline.cli.options import Json, NoRecord, Out, Seed, Store, announce, seed_or_drawn
from touchline.cli.team import MAX_PORT, PLAYER_PORT
from touchline.runtime.errors import UserError
from touchline.runtime.files import new_run_folder, write_atomically

if TYPE_CHECKING:
    from touchline.trainer.drills.drill import Drill
    from touchline.trainer.ground.scoring import Score
    from touchline.trainer.sides import Side

COMPILED_EPISODES, ACTORS_EPISODES, MAX_EPISODES = 10_000, 1000, 10**9
RESULT_FILE = "result.json"

Defender = Annotated[
    str | None,
    typer.Option(
        metavar="D",
        help="learned (the default, if there is one), scripted, random, match, a policy file, "
        "cmd:COMMAND or guest.",
    ),
]
Attacker = Annotated[
    str, typer.Option(metavar="A", help="dribbler, match, swerver, a TEAM, cmd:COMMAND or guest.")
]
Episodes = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_EPISODES, metavar="N", help="Default: 10,000, or 1000 through the trainer."
    ),
]
Eyes = Annotated[
    Vision | None, typer.Option(help="Default: full. With --host, the server's options decide.")
]
Learn = Annotated[bool, typer.Option("--learn", help="Improve the defender's policy meanwhile.")]
Embedded = Annotated[
    bool, typer.Option("--embedded", help="Go through the trainer actor, as --learn does.")
]
Host = Annotated[str | None, typer.Option(metavar="H", help="Use the server on this machine.")]
Port = Annotated[
    int, typer.Option(min=1, max=MAX_PORT - 1, metavar="P", help="That server's port for players.")
]
TrainerPort = Annotated[
    int | None, typer.Option(min=1, max=MAX_PORT, metavar="P", help="Default: the next port.")
]
Server = Annotated[
    str | None, typer.Option(metavar="COMMAND", help="Start this server, such as rcssserver.")
]


def drill(
    name: DrillName,
    defender: Defender = None,
    attacker: Attacker = "dribbler",
    episodes: Episodes = None,
    vision: Eyes = None,
    learn: Learn = False,
    store: Store = None,
    embedded: Embedded = False,
    host: Host = None,
    port: Port = PLAYER_PORT,
    trainer_port: TrainerPort = None,
    server: Server = None,
    no_record: NoRecord = False,
    seed: Seed = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Run a drill and count its outcomes: compiled in the arena, or through the trainer."""
    from touchline.trainer.drills.catalogue import find_drill
    from touchline.trainer.practice.plan import Practice, Who
    from touchline.trainer.sides import attacker_named, defender_named

    (chosen, source), seed = find_drill(name), seed_or_drawn(seed)
    own = stored_policy(store, to_be_written=learn)
    if host and (server or vision):
        raise UserError("--host uses a server as it is, so it takes no --server and no --vision")
    if not host and (trainer_port or port != PLAYER_PORT):
        raise UserError("--port and --trainer-port need --host")
    if store and not own and not learn:
        raise UserError(f"{store} holds no store, and only --learn would start one")
    sides = defender_named(defender, chosen, own), attacker_named(attacker)
    if learn and defender and sides[0].who is not Who.POLICY:
        raise UserError("only a policy can learn: use --defender learned, random or a file")
    if learn and store and sides[0].policy:
        sides[0].team.having_learned(sides[0].policy)  # refuses now what a match could not take
    facts: dict[str, Any] = {"drill": chosen.name, "seed": seed}
    if not (learn or embedded or host or server or Who.GUEST in (it.who for it in sides)):
        count = episodes or COMPILED_EPISODES
        score = _score_compiled(chosen, sides, vision or Vision.FULL, count, out, facts)
        _print_result(score, facts, as_json=as_json)
        return

    from touchline.cli.drill_session import Setting, hold_practice

    who, count = Who.POLICY if learn else sides[0].who, episodes or ACTORS_EPISODES
    practice = Practice(chosen.name, source, count, who, sides[1].who, sides[0].policy, learn)
    names, noisy = (defender or "", attacker), vision is Vision.NOISY
    trainer_port = trainer_port or port + 1
    setting = Setting(host, trainer_port, server, names, noisy, store, out, not no_record, seed)
    score, more_facts, exit_code = hold_practice(practice, [it.team for it in sides], setting)
    _print_result(score, facts | more_facts, as_json=as_json)
    raise typer.Exit(exit_code)


def _score_compiled(
    chosen: Drill,
    sides: tuple[Side, Side],
    vision: Vision,
    count: int,
    out: Path | None,
    facts: dict[str, Any],
) -> Score:
    from touchline.trainer.ground.scoring import PITCHES, SCORING_STREAM, play_episodes
    from touchline.trainer.running import chooser_for, ground_for

    ground = ground_for(chosen, sides[0], sides[1:], [vision], min(count, PITCHES), announce)
    folder = new_run_folder("drill", out) if out else None
    chooser, news = chooser_for(chosen, sides[0]), News()

    def report(done: int) -> None:
        news.tell(f"{done:,} of {count:,} episodes, {news.rate(done)} a second")

    score = play_episodes(ground, chooser, count, SCORING_STREAM, facts["seed"], report=report)
    if folder:
        write_atomically(folder / RESULT_FILE, _json_of(score, facts).encode())
    return score


def _intervals(score: Score) -> dict[str, tuple[float | None, float | None]]:
    from touchline.matches.series.statistics import estimate_rate

    rates = {name: estimate_rate(count, score.episodes) for name, count in score.counts.items()}
    return {name: (rate.low, rate.high) for name, rate in rates.items()}


def _json_of(score: Score, facts: dict[str, Any]) -> str:
    shares = {
        "episodes": score.episodes,
        "outcomes": score.outcomes,
        "intervals": _intervals(score),
    }
    totals = {"steps": score.steps, "mean_reward": score.mean_reward}
    return json.dumps(facts | shares | totals, default=str)


def _print_result(score: Score, facts: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(_json_of(score, facts))
        return
    print(f"{facts.pop('drill')}: {score.episodes:,} episodes, {score.steps:,} steps")
    for name, (low, high) in _intervals(score).items() if score.episodes else ():
        print(f"  {name + ':':<12}{score.outcomes[name]:6.1%}  ({low:.1%} to {high:.1%})")
    for label, value in facts.items():
        if value or label == "seed":
            print(f"  {label.replace('_', ' ') + ':':<11} {value}")
