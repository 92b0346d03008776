"""The viewer's web application. It serves its own page and one match, to this machine only."""

import functools
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, cast

import attrs
import trio

from touchline.analysis.report import report_page
from touchline.analysis.statistics import analyse
from touchline.runtime.errors import UserError
from touchline.runtime.files import trying_to
from touchline.runtime.transport.udp import LOOPBACK
from touchline.viewer.arrays import pack
from touchline.viewer.showings import Showing

try:
    from hypercorn.config import Config
    from hypercorn.trio import serve
    from starlette.applications import Starlette
    from starlette.requests import Request
    from starlette.responses import PlainTextResponse, Response
    from starlette.routing import Route
except ModuleNotFoundError as error:
    raise UserError(
        "the viewer needs an extra; in Touchline's checkout: pip install '.[view]'"
    ) from error

PAGE_FOLDER = Path(__file__).with_name("page")
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
OWN_NAMES = (LOOPBACK, "localhost")  # on any port, since an SSH tunnel may change it
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
BINARY = "application/octet-stream"
BELIEFS_KEPT = 8  # players; each takes about 2 MB

Handler = Callable[[Request], Awaitable[Response]]


def is_ours(request: Request) -> bool:
    """Another site must not read the match or kick off, nor by pointing its name at loopback."""
    host = request.headers.get("host", "")
    name, _, port = host.lower().partition(":")
    same_origin = request.headers.get("origin", f"http://{host}") == f"http://{host}"
    linked_to = request.headers.get("sec-fetch-mode") == "navigate" and request.url.path == "/"
    site = request.headers.get("sec-fetch-site", "none")
    named_well = name in OWN_NAMES and (not port or port.isdigit())
    return named_well and same_origin and (site in ("none", "same-origin") or linked_to)


def _guarded(handler: Handler) -> Handler:
    async def guarded(request: Request) -> Response:
        try:
            response = await handler(request) if is_ours(request) else Response(status_code=403)
        except UserError as error:
            response = PlainTextResponse(str(error), 422)
        response.headers.update(HEADERS)
        return response

    return guarded


class Viewer:
    def __init__(self, showing: Showing) -> None:
        self._showing = showing
        self._files = {file.name: file for file in PAGE_FOLDER.iterdir()}
        self._replaying = trio.CapacityLimiter(1)
        self._beliefs_in = functools.lru_cache(BELIEFS_KEPT)(_replay)
        self.app = Starlette(
            routes=[
                Route("/", _guarded(self._file)),
                Route("/frames/{start:int}", _guarded(self._frames)),
                Route("/beliefs/{player:int}", _guarded(self._beliefs)),
                Route("/report", _guarded(self._report)),
                Route("/kick-off", _guarded(self._kick_off), methods=["POST"]),
                Route("/{name}", _guarded(self._file)),
            ]
        )

    async def _file(self, request: Request) -> Response:
        if file := self._files.get(request.path_params.get("name", "index.html")):
            return Response(file.read_bytes(), media_type=MEDIA_TYPES[file.suffix])
        return Response(status_code=404)

    async def _frames(self, request: Request) -> Response:
        """All that has come since frame `start`. A slow browser simply asks for more at once."""
        showing = self._showing
        facts: dict[str, Any] = {
            "title": showing.title,
            "live": showing.live,
            "loading": showing.loading,
            "onServer": showing.on_server,
            "notice": showing.notice,
            "lessons": [],
            "recorded": [],
        }
        frames = showing.frames
        rows = frames.rows[request.path_params["start"] :]
        facts |= {"teams": frames.teams, "modes": list(frames.modes), "over": frames.over}
        facts["goalWidth"] = frames.parameters.get("goal_width")
        try:
            facts["lessons"] = [attrs.asdict(lesson) for lesson in showing.lessons()]
            facts["recorded"] = [] if showing.live else list(showing.recorded_players())
        except UserError as error:
            facts["notice"] = str(error)
        return Response(pack(facts, frames=rows), media_type=BINARY)

    async def _beliefs(self, request: Request) -> Response:
        seat = self._showing.recorded_players().get(request.path_params["player"])
        if seat is None:
            return Response(status_code=404)
        replay = functools.partial(self._beliefs_in, self._showing.recording, seat)
        try:
            packed = await trio.to_thread.run_sync(
                replay, limiter=self._replaying, abandon_on_cancel=True
            )
        except UserError as error:
            packed = pack({"problem": str(error)})
        return Response(packed, media_type=BINARY)

    async def _report(self, _request: Request) -> Response:
        figures = analyse(self._showing.frames.game_log(), self._showing.lessons())
        return Response(report_page(figures), media_type=MEDIA_TYPES[".html"])

    async def _kick_off(self, _request: Request) -> Response:
        self._showing.kick_off()
        return Response(status_code=204)


def _replay(recording: Any, seat: int) -> bytes:  # noqa: ANN401
    from touchline.viewer.beliefs import beliefs_of  # brings in the compiler, which takes a second

    return beliefs_of(recording, seat)


def listen(port: int) -> socket.socket:
    """On loopback; 0 takes any free port. Browsers can connect from now on."""
    with trying_to(f"serve the viewer on port {port}"):
        return socket.create_server((LOOPBACK, port))


async def show(showing: Showing, listener: socket.socket) -> None:
    """Serve the page until cancelled. It takes `listener` over."""
    config = Config()
    config.bind, config.loglevel = [f"fd://{listener.detach()}"], "WARNING"
    config.graceful_timeout = 0.0
    async with trio.open_nursery() as nursery:
        nursery.start_soon(showing.run)
        await serve(cast(Any, Viewer(showing).app), config)
