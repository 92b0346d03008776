"""Reading what people write by hand: each complaint names the key."""

import contextlib
import difflib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from touchline.agents.policy.sheet import Point, SheetError
from touchline.runtime.errors import UserError

MAX_FILE_BYTES = 4_000_000


@contextlib.contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn a problem with the file into one line that starts with its name."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: is not UTF-8 text; save it as UTF-8") from error
    except RecursionError as error:
        raise UserError(f"{path}: is nested too deeply") from error
    except (ValueError, OverflowError) as error:
        raise UserError(f"{path}: {error}") from error


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    return path.read_text(encoding="utf-8-sig")


def table(key: str, value: object, known: Sequence[str]) -> dict[str, Any]:
    """`value` as a table of `known` keys, in lower case. `key` is empty at the top level."""
    if not isinstance(value, dict):
        raise SheetError(key, "must be a table")
    entries = {}
    for name, entry in value.items():
        where = f"{key}.{name}" if key else name
        if name.lower() not in known:
            near = difflib.get_close_matches(name.lower(), known, n=1)
            hint = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(known)}"
            raise SheetError(where, f"unknown key; {hint}")
        if name.lower() in entries:
            raise SheetError(where, "is given twice")
        entries[name.lower()] = entry
    return entries


def items(key: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise SheetError(key, "must be a list")
    return value


def text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise SheetError(key, f"{value!r} must be text in quotes")
    return value.strip()


def number(key: str, value: object) -> float:
    if not isinstance(value, int | float):
        raise SheetError(key, f"{value!r} must be a number")
    return float(value)


def point(key: str, value: object) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise SheetError(key, f"{value!r} must be a position, [x, y]")
    return number(key, value[0]), number(key, value[1])


def points(key: str, value: object) -> tuple[Point, ...]:
    return tuple(point(key, each) for each in items(key, value))
