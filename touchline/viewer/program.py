"""The viewer as a program: for `touchline watch`, and in a process of its own beside a match."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path

import trio

from touchline.runtime.transport.interface import Address
from touchline.viewer.showings import FileShowing, ServerShowing, Showing
from touchline.viewer.web import listen, show

CLOSING_PATIENCE = 0.5  # seconds
NICENESS = 10  # beside a match, so that the players come first


def open_viewer(showing: Showing, port: int, *, browser: bool) -> None:
    """Serve until Ctrl-C or SIGTERM."""

    async def serve() -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            print(f"Watch at {url} until you press Ctrl-C", file=sys.stderr, flush=True)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(show, showing, listener)
                await anext(signals)
                nursery.cancel_scope.cancel()
                # Hypercorn would wait for ever to finish an answer that a browser does not read.
                last_resort = threading.Timer(CLOSING_PATIENCE, os._exit, [0])
                last_resort.daemon = True
                last_resort.start()

    listener = listen(port)
    url = _offer(listener, browser)
    trio.run(serve)


def watch(match: str | Path, *, browser: bool = True) -> str:
    """Show a game log, a recording or a run's folder while Python runs. Returns the address."""
    showing, listener = FileShowing(Path(match)), listen(0)
    url = _offer(listener, browser)
    threading.Thread(target=trio.run, args=(show, showing, listener), daemon=True).start()
    return url


def _offer(listener: socket.socket, browser: bool) -> str:
    url = "http://{}:{}/".format(*listener.getsockname())
    if browser and _has_screen():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    return url


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, wanted))


def start_beside(folder: Path, server: Address | None) -> subprocess.Popen[bytes]:
    """A viewer of the run in `folder`, which never waits for it. It ends when its input closes."""
    command = [sys.executable, "-P", "-m", __name__, str(folder), *map(str, server or ())]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)


def _leave_with_the_run() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _main(folder: str, host: str = "", port: str = "") -> None:
    os.nice(NICENESS)
    threading.Thread(target=_leave_with_the_run, daemon=True).start()
    run = Path(folder)
    showing = ServerShowing((host, int(port)), run) if host else FileShowing(run, awaited=True)
    open_viewer(showing, 0, browser=True)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        _main(*sys.argv[1:])
