"""The files of a match: its game log (`.rcg`) and its command log (`.rcl`)."""

import gzip
import itertools
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from touchline.arena.server.options import Options
from touchline.runtime.errors import UserError

BUFFER_BYTES = 1 << 16
SUFFIXES = {"game": ".rcg", "text": ".rcl"}


class LogFile:
    """A file that never replaces another. Without a fixed name it gets its name when it closes."""

    def __init__(self, folder: Path, name: str | None, suffix: str, compression: int = 0) -> None:
        self._suffix = suffix + (".gz" if compression else "")
        self._provisional = name is None
        self.prefix = ""
        self.path = folder / f"{name}{self._suffix}"
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            if name is None:
                self.path = self._reserve("incomplete")
            else:
                self.path.touch(exist_ok=False)
            self._raw = self._file = self.path.open("wb", BUFFER_BYTES)
            if compression:
                self._file = cast(BinaryIO, gzip.GzipFile("", "wb", compression, self._raw))

    def write(self, lines: bytes) -> None:
        try:
            self._file.write(lines)
        except OSError as error:
            raise self._complaint(error) from error

    def close(self, title: str) -> None:
        """`title` holds team names, which must not be able to lead to another folder."""
        with self._explained():
            with self._raw:
                self._file.close()
            if self._provisional:
                name = re.sub(r"[^\w+.@-]", "_", self.prefix + title).lstrip(".")
                self.path = self.path.replace(self._reserve(name))

    def discard(self) -> None:
        self._file.close()
        self._raw.close()
        self.path.unlink()

    def _reserve(self, name: str) -> Path:
        for copy in itertools.count(1):
            path = self.path.with_name(name + (f"-{copy}" if copy > 1 else "") + self._suffix)
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            break
        return path

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._complaint(error) from error

    def _complaint(self, error: OSError) -> UserError:
        if isinstance(error, FileExistsError) and self.path.exists():
            return UserError(f"{self.path} exists, and nothing overwrites an earlier run")
        return UserError(f"cannot write {error.filename or self.path}: {error.strerror}")


def open_log(options: Options, kind: str) -> LogFile | None:
    """The `game` or the `text` log, as the options describe it, if they ask for one."""

    def option(name: str) -> str | float:
        return options[f"server::{kind}_{name}"]

    if not option("logging"):
        return None
    folder = Path(os.path.expanduser(str(option("log_dir"))))
    name = str(option("log_fixed_name")) if option("log_fixed") else None
    log = LogFile(folder, name, SUFFIXES[kind], int(option("log_compression")))
    if option("log_dated"):
        log.prefix = time.strftime(str(options["server::log_date_format"]))
    return log
