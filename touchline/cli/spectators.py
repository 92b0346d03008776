"""What a run offers those who look on: its notes on learning, and with `--watch` a viewer."""

import contextlib
import importlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from touchline.analysis.lessons import LESSONS_FILE
from touchline.runtime.transport.interface import Address
from touchline.wiring.session import Session


class Spectators:
    def __init__(self, watch: bool) -> None:
        self._watch = watch
        self._viewer: subprocess.Popen[bytes] | None = None
        if watch:
            importlib.import_module("touchline.viewer.web")  # refuses now if its extra is missing

    def admit(self, session: Session, folder: Path, server: Address | None = None) -> None:
        """Without a `server`, the viewer follows the game log in `folder`."""
        session.lessons_file = folder / LESSONS_FILE
        if self._watch:
            from touchline.viewer.program import start_beside

            self._viewer = start_beside(folder, server)

    @contextlib.contextmanager
    def staying(self, wanted: bool) -> Iterator[None]:
        """A match is played faster than it is watched, so the viewer stays open until Ctrl-C."""
        try:
            yield
        finally:
            if viewer := self._viewer:
                sys.stdout.flush()
                with viewer, contextlib.suppress(KeyboardInterrupt):
                    if wanted:
                        viewer.wait()
