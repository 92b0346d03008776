"""Registers the commands, and turns a user's mistake into one line and exit code 2."""

import sys
from collections.abc import Sequence

import typer

from touchline.cli.drill import drill
from touchline.cli.exits import EXIT_BAD_INPUT, EXIT_CRASHED
from touchline.cli.export import export
from touchline.cli.match import match
from touchline.cli.replay import replay
from touchline.cli.season import season
from touchline.cli.series import series
from touchline.cli.serve import serve
from touchline.cli.store import store
from touchline.cli.team import coach, player, team
from touchline.cli.train import train
from touchline.cli.watch import report, watch
from touchline.runtime.errors import UserCodeError, UserError

# Plain help, since importing Rich would double the time that it takes.
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback()
def touchline() -> None:
    """A RoboCup 2D soccer team and laboratory."""


PLAYING = (match, team, player, coach, export, series, season, drill, serve)
for command in (*PLAYING, replay, watch, report):
    app.command()(command)
app.add_typer(train, name="train")
app.add_typer(store, name="store")


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit code."""
    try:
        code = app(list(arguments) or ["--help"], prog_name="touchline", standalone_mode=False)
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except UserCodeError as error:
        print("touchline:", error, file=sys.stderr)
        return EXIT_CRASHED
    except UserError as error:
        return _refuse(str(error))
    return code or 0


def _refuse(cause: str) -> int:
    print("touchline:", *cause.splitlines(), file=sys.stderr)
    return EXIT_BAD_INPUT
