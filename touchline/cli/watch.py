"""`touchline watch` and `touchline report`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.options import Json, Out, announce
from touchline.cli.team import MAX_PORT, PLAYER_PORT, Port
from touchline.runtime.errors import UserError
from touchline.runtime.files import RUNS_FOLDER

MatchFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="A game log, a recording or a run's folder. Default: the newest match in runs/.",
    ),
]
Server = Annotated[
    str | None, typer.Option("--host", metavar="H", help="Watch the match on this server.")
]
WebPort = Annotated[
    int, typer.Option(min=0, max=MAX_PORT, metavar="P", help="The page's port; 0 for any free one.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")]


def watch(
    path: MatchFile = None,
    host: Server = None,
    port: Port = PLAYER_PORT,
    web_port: WebPort = 0,
    no_browser: NoBrowser = False,
) -> None:
    """Show a match in the browser: from a file, or live from a server."""
    if path and host:
        raise UserError("watch takes a FILE or --host, not both")
    from touchline.runtime.transport.udp import resolve
    from touchline.viewer.program import open_viewer
    from touchline.viewer.showings import FileShowing, ServerShowing

    showing = ServerShowing(resolve(host, port)) if host else FileShowing(path or _newest_match())
    open_viewer(showing, web_port, browser=not no_browser)


def report(
    path: MatchFile = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Write a match's report as one HTML file, and the same figures as CSV."""
    from touchline.analysis.report import write_report

    page, table = write_report(path or _newest_match(), out)
    files = {"html": str(page), "csv": str(table)}
    print(json.dumps(files) if as_json else f"Wrote {page}\nWrote {table}")


def _newest_match() -> Path:
    files = [file for file in RUNS_FOLDER.glob("*/match.*") if file.is_file()]
    if not files:
        raise UserError(f"there is no match in {RUNS_FOLDER}/; name a FILE, or play one first")
    folder = max(files, key=lambda file: file.stat().st_mtime).parent
    announce(f"The newest match is {folder}")
    return folder
