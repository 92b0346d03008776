"""`touchline watch` and `touchline report`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.options import Json, Out
from touchline.cli.team import MAX_PORT, PLAYER_PORT, Port
from touchline.runtime.errors import UserError

FILE_HELP = "A game log, a recording or a run's folder."

Server = Annotated[
    str | None, typer.Option("--host", metavar="H", help="Watch the match on this server.")
]
WebPort = Annotated[
    int, typer.Option(min=0, max=MAX_PORT, metavar="P", help="The page's port; 0 for any free one.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")]


def watch(
    path: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=FILE_HELP)] = None,
    host: Server = None,
    port: Port = PLAYER_PORT,
    web_port: WebPort = 0,
    no_browser: NoBrowser = False,
) -> None:
    """Show a match in the browser: from a file, or live from a server."""
    if (path is None) == (host is None):
        raise UserError("watch needs either a FILE or --host")
    from touchline.runtime.transport.udp import resolve
    from touchline.viewer.program import open_viewer
    from touchline.viewer.showings import FileShowing, ServerShowing

    showing = FileShowing(path) if path else ServerShowing(resolve(host or "", port))
    open_viewer(showing, web_port, browser=not no_browser)


def report(
    path: Annotated[Path, typer.Argument(metavar="FILE", help=FILE_HELP)],
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Write a match's report as one HTML file, and the same figures as CSV."""
    from touchline.analysis.report import write_report

    page, table = write_report(path, out)
    files = {"html": str(page), "csv": str(table)}
    print(json.dumps(files) if as_json else f"Wrote {page}\nWrote {table}")
