"""`touchline serve`: the arena on UDP, in place of rcssserver."""

import json
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.options import Json, Seed, announce, seed_or_drawn

ServerOptions = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="server::NAME=VALUE | player::NAME=VALUE | include=FILE",
        help="rcssserver's options and configuration files. A later one wins.",
    ),
]
Bind = Annotated[
    str, typer.Option(metavar="ADDRESS", help="The interface to listen on; 0.0.0.0 for all.")
]
Logs = Annotated[Path | None, typer.Option(metavar="DIR", help="An empty folder for the logs.")]


def serve(
    options: ServerOptions = None,
    bind: Bind = "127.0.0.1",
    seed: Seed = None,
    out: Logs = None,
    as_json: Json = False,
) -> None:
    """Run the built-in simulator as a server for any RoboCup 2D team.

    As with rcssserver, logs go to the working folder unless --out or an option says otherwise.
    """
    from touchline.arena.server.options import complete_options, read_options
    from touchline.runtime.files import new_run_folder
    from touchline.runtime.jit.warmup import warm_up

    chosen = complete_options(read_options(options or []))
    if out is not None:
        folder = str(new_run_folder("serve", out))
        chosen |= {"server::game_log_dir": folder, "server::text_log_dir": folder}
    seed = seed_or_drawn(seed)

    from touchline.arena.server.standalone import check_ports, run_standalone
    from touchline.wiring import compiled

    check_ports(bind, chosen)
    warm_up([compiled.SERVER], announce)
    result = run_standalone(bind, chosen, seed, announce)
    logs = {"game_log": result.game_log, "command_log": result.command_log}
    if as_json:
        match = {"teams": result.names, "goals": result.goals, "penalties": result.penalties}
        record = {"cycles": result.cycles, "digest": result.digest}
        print(json.dumps({"seed": seed} | match | record | logs, default=str))
        return
    left, right = (name or "nobody" for name in result.names)
    shoot_out = " ({}:{} on penalties)".format(*result.penalties) if any(result.penalties) else ""
    print(f"{left} {result.goals[0]}:{result.goals[1]} {right}{shoot_out}")
    print(f"{result.cycles} cycles, seed {seed}, digest {result.digest}")
    for path in filter(None, logs.values()):
        print(f"Wrote {path}")
