"""A server or a team: a shell command with all the processes that it starts."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

KEEPER = Path(__file__).with_name("keeper.py")
KEPT_OUTPUT_BYTES = 1 << 16
MAX_QUOTE_LENGTH = 200


class Program:
    def __init__(self, command: str, output: Path, environment: Mapping[str, str] = {}) -> None:
        self._output = output
        self._report: dict[str, str] | None = None
        with output.open("wb") as file:
            self._keeper = subprocess.Popen(
                [sys.executable, "-I", "-S", KEEPER, command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=file,
                env={**os.environ, **environment},
                text=True,
                start_new_session=True,
            )

    def ends_within(self, seconds: float) -> bool:
        """Whether the last of its processes has ended by then."""
        try:
            self._keeper.wait(seconds)
        except subprocess.TimeoutExpired:
            return False
        return True

    def stop(self) -> dict[str, str]:
        """Returns the keeper's report."""
        if self._report is None:
            self._report = dict(line.split() for line in self._keeper.communicate()[0].splitlines())
        return self._report

    def output(self) -> bytes:
        """The end of what it has printed."""
        with self._output.open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - KEPT_OUTPUT_BYTES, 0))
            return file.read(KEPT_OUTPUT_BYTES)

    def last_words(self) -> str:
        """Stop it, and say how it ended."""
        code = self.stop().get("exit")
        lines = self.output().decode(errors="replace").strip().splitlines()
        said = f"its last line was {lines[-1][:MAX_QUOTE_LENGTH]!r}" if lines else "it said nothing"
        return f"exit code {code}, and {said}"
