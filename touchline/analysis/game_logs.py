"""Reading the league's text game logs, versions 4 to 6, and the same frames as a monitor gets."""

import contextlib
import functools
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from touchline.analysis.frames import BALL, COLUMNS, FIRST_PLAYER, PLAYER_COLUMNS, Frames
from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import TEAM_SIZE

HEADS = ("ULG4", "ULG5", "ULG6")
GZIP_MAGIC = b"\x1f\x8b"
MAX_LINE = 1 << 20  # characters; a real one has about 4000
MAX_TEXT = 1 << 29  # a real log has about 24 million
PADDING = " \t\n\0"

WORD = r"([^ ()]+)"
SHOW = re.compile(
    r"\(show (\d{1,9}) (?:\(pm (\d+)\) ?)?(?:\(tm ([^()]*)\) ?)?\(\(b\) " + " ".join([WORD] * 4)
)
PLAYER = re.compile(
    rf"\(\(([lr] \d+)\) -?\d+ (\w{{1,8}}) {' '.join([WORD] * 6)} [^()]*"
    rf"\(v . {WORD}\) (?:\(fp [^()]*\) )?\(s {WORD}"
)
PLAY_MODE = re.compile(r"\(playmode \d+ (\w{1,40})\)")
TEAMS = re.compile(r"\(team \d+ (.*)\)")
SCORE = re.compile(r"[0-9]{1,6}")
PARAMETER = re.compile(r"\((\w+) (-?\d+\.?\d*(?:e-?\d+)?)\)")
FIRST_COLUMNS = {
    f"{side} {number + 1}": FIRST_PLAYER + (team * TEAM_SIZE + number) * PLAYER_COLUMNS
    for team, side in enumerate("lr")
    for number in range(TEAM_SIZE)
}
FLAG_BITS = 0xFFFFFF  # as many as a browser's 32-bit floats hold


def read_message(frames: Frames, message: str) -> None:
    """Take in a log's line or a monitor's datagram. ValueError if it is ours but malformed."""
    if message.startswith("(show "):
        _read_show(frames, message)
    elif message.startswith("(playmode "):
        frames.mode = _whole(PLAY_MODE.fullmatch(message))[1]
    elif message.startswith("(team "):
        _read_teams(frames, _whole(TEAMS.fullmatch(message))[1])
    elif message.startswith("(server_param "):
        frames.parameters = {name: float(value) for name, value in PARAMETER.findall(message)}


def _whole(found: re.Match[str] | None) -> re.Match[str]:
    if found is None:
        raise ValueError("is malformed")
    return found


def _read_show(frames: Frames, message: str) -> None:
    time, mode, teams, *ball = _whole(SHOW.match(message)).groups()
    players = PLAYER.findall(message)
    if len(players) != message.count("((") - 1 or message.count("(") != message.count(")"):
        raise ValueError("is malformed")
    row = [0.0] * COLUMNS
    try:
        row[BALL:FIRST_PLAYER] = map(float, ball)
        for name, flags, *numbers in players:
            first = FIRST_COLUMNS[name]
            row[first : first + PLAYER_COLUMNS] = *map(float, numbers), int(flags, 16) & FLAG_BITS
        if mode:
            frames.mode = _mode_words()[int(mode)]
    except (ValueError, KeyError) as error:
        raise ValueError("is malformed") from error
    if teams:
        _read_teams(frames, teams)
    frames.add(int(time), row)


def _read_teams(frames: Frames, text: str) -> None:
    """Names and goals, and in a shoot-out each team's penalties scored and missed."""
    words = text.split()
    if len(words) not in (4, 8) or not all(map(SCORE.fullmatch, words[2:])):
        raise ValueError("is malformed")
    frames.teams = ["" if name == "null" else name for name in words[:2]]
    frames.score = [*map(int, words[2:4]), *map(int, words[4::2] or (0, 0))]


@functools.cache
def _mode_words() -> dict[int, str]:
    from touchline.runtime.protocol.server.calls import MODE_NUMBERS  # slow, and rarely needed

    return {number: word for word, number in MODE_NUMBERS.items()}


class LogReader:
    """Reads a log a line at a time. If the file grows, it goes on from where it stopped."""

    def __init__(self, path: Path, frames: Frames) -> None:
        self._path, self._frames = path, frames
        self._unfinished = ""  # the last line, if it did not parse: the log may be cut there
        self._lines = self._characters = 0
        self._has_head = False
        with self._explained():
            self._raw = path.open("rb")
            zipped = self._raw.peek(2).startswith(GZIP_MAGIC)
        stream: IO[bytes] | gzip.GzipFile = (
            gzip.GzipFile(fileobj=self._raw) if zipped else self._raw
        )
        self._text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")

    def read(self, lines: int) -> bool:
        """Take in up to so many lines. False if the file has no more for now."""
        with self._explained():
            for _ in range(lines):
                if not (text := self._text.readline(MAX_LINE)):
                    return False
                self._characters += len(text)
                if self._characters > MAX_TEXT:
                    raise UserError(f"{self._path} passes the limit of {MAX_TEXT:,} characters")
                self._take(text)
            return True
        return False

    def close(self) -> None:
        self._text.close()
        self._raw.close()

    def _take(self, text: str) -> None:
        if self._unfinished.endswith("\n"):
            if text.strip(PADDING):
                raise UserError(f"{self._path} is damaged at line {self._lines}")
            return
        self._lines += not self._unfinished
        line, self._unfinished = self._unfinished + text, ""
        if len(line) >= MAX_LINE and self._has_head and line.strip(PADDING):
            raise UserError(f"{self._path} has more than {MAX_LINE:,} characters in a line")
        if not (message := line.strip(PADDING)):
            return
        if not self._has_head:
            if text.endswith("\n") or len(line) > len(HEADS[0]):
                self._check_head(message)
            else:
                self._unfinished = line
            return
        try:
            read_message(self._frames, message)
        except ValueError:
            self._unfinished = line
        else:
            if not (line.endswith("\n") or message.endswith(")")):
                self._unfinished = line

    def _check_head(self, head: str) -> None:
        self._has_head = True
        if head.upper() in HEADS:
            return
        if head.startswith(("ULG", "[", "{")):
            raise UserError(
                f"{self._path} is not a text game log of version 4, 5 or 6; "
                "rcssserver writes one with server::game_log_version=6"
            )
        if "U\0L\0G" in head:
            raise UserError(f"{self._path} is UTF-16 text; save it as UTF-8")
        raise UserError(f"{self._path} is neither a game log nor a recording")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except EOFError:
            pass  # a compressed log was cut
        except (gzip.BadGzipFile, zlib.error) as error:
            raise UserError(f"{self._path} is damaged: {error}") from error
        except OSError as error:
            raise UserError(f"cannot read {self._path}: {error.strerror}") from error
