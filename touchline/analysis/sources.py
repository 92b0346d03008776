"""From the file or run folder that a user names to the match in it."""

import contextlib
import os
from pathlib import Path
from typing import Protocol

from touchline.analysis.frames import Frames, GameLog
from touchline.analysis.game_logs import LogReader
from touchline.analysis.lessons import LESSONS_FILE, Lesson, read_lessons
from touchline.runtime.errors import UserError
from touchline.runtime.recording.frames import OPENING, Recording
from touchline.runtime.recording.layout import SUFFIX

RUN_STEM = "match"
LOG_SUFFIXES = (".rcg", ".rcg.gz")
BATCH_LINES = 400


class Reader(Protocol):
    def read(self, lines: int, /) -> bool: ...
    def close(self) -> None: ...


class Source:
    """A game log and a recording of one name, side by side, are taken to be of one match.

    The frames then come from the log, which has more in it and is quicker to read.
    """

    def __init__(self, path: Path) -> None:
        self.frames = Frames()
        self.path = path = _match_in(path) if path.is_dir() else path
        self.recording: Recording | None = None
        self._heard: list[Lesson] = []
        self._reader: Reader
        if _is_recording(path):
            self.recording = Recording(path)
            log = _log_named(path.with_suffix(""))
        else:
            log = path
            if _is_recording(beside := _stem(path).with_name(_stem(path).name + SUFFIX)):
                with contextlib.suppress(UserError):  # the log is worth seeing without it
                    self.recording = Recording(beside)
        if log:
            self._reader = LogReader(log, self.frames)
        elif self.recording:
            from touchline.analysis.recordings import RecordingReader

            self._reader = RecordingReader(self.recording, self.frames, self._heard)

    def read_some(self) -> bool:
        """False if there is no more for now."""
        return self._reader.read(BATCH_LINES)

    def read_first(self) -> None:
        while not self.frames.count and self.read_some():
            pass
        if not self.frames.count:
            raise UserError(f"{self.path} holds no frame of a match")

    def read_all(self) -> None:
        self.read_first()
        while self.read_some():
            pass

    def lessons(self) -> list[Lesson]:
        in_run_folder = _stem(self.path).name == RUN_STEM
        noted = read_lessons(self.path.with_name(LESSONS_FILE)) if in_run_folder else []
        return noted or list(self._heard)

    def close(self) -> None:
        self._reader.close()


def read_log(match: str | Path) -> GameLog:
    """A game log of version 4 to 6, gzipped or not, a recording or a run's folder, as arrays."""
    with contextlib.closing(Source(Path(match))) as source:
        source.read_all()
    return source.frames.game_log()


def _stem(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".gz")).with_suffix("")


def _log_named(stem: Path) -> Path | None:
    logs = (stem.with_name(stem.name + suffix) for suffix in LOG_SUFFIXES)
    return next((log for log in logs if log.is_file()), None)


def _match_in(folder: Path) -> Path:
    recordings = [*folder.glob(RUN_STEM + SUFFIX)] or [*folder.glob(f"*{SUFFIX}")]
    logs = [log for suffix in LOG_SUFFIXES for log in folder.glob(f"*{suffix}")]
    if len(logs) == 1:
        return logs[0]
    if logs or len(recordings) != 1:
        raise UserError(f"{folder} holds {len(logs) or 'no'} game logs; name the file of one match")
    return recordings[0]


def _is_recording(path: Path) -> bool:
    if not os.path.isfile(path):  # looking into a pipe would use up its first bytes
        return False
    with contextlib.suppress(OSError), path.open("rb") as file:
        return bool(file.read(len(OPENING)) == OPENING)
    return False
