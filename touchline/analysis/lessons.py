"""What a team learned during a match, as it went over the bus: Q-updates and generation swaps."""

import contextlib
import json
from pathlib import Path

import attrs
import cattrs
import msgpack

from touchline.runtime.errors import SHAPE_ERRORS, UserError

LESSONS_FILE = "learning.jsonl"
HEADER = {"kind": "touchline learning", "version": 1}
MAX_FILE_BYTES = 1 << 24  # a real one has about 10 kB

_converter = cattrs.Converter(detailed_validation=False)


@attrs.frozen
class Lesson:
    """Either some Q-updates, or a swap with its `generation`."""

    cycle: int
    q_updates: int = 0
    cells: int = 0  # of the table, that they changed
    generation: int | None = None
    reason: str = ""


def lesson_in(cycle: int, packed: bytes) -> Lesson | None:
    """Read without the messages' classes, which would bring in the compiler."""
    name, fields = msgpack.unpackb(packed)
    if name == "QValues":
        return Lesson(cycle, fields["updates"], len(fields["cells"]))
    if name == "NewGenome":
        return Lesson(cycle, generation=fields["generation"], reason=fields["reason"])
    return None


def note_lesson(path: Path, cycle: int, packed: bytes) -> None:
    """Append at once, for a viewer to see. A full disk is for the recording to report."""
    if lesson := lesson_in(cycle, packed):
        with contextlib.suppress(OSError), path.open("a") as file:
            lines = [HEADER] * (file.tell() == 0) + [attrs.asdict(lesson)]
            file.writelines(json.dumps(line) + "\n" for line in lines)


def read_lessons(path: Path) -> list[Lesson]:
    """Empty if there is no such file. A last line that is still being written is left out."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES)
        lines = [json.loads(line) for line in text.split("\n")[:-1] if line.strip()]
        if lines and lines[0] != HEADER:
            raise ValueError("another format or version")
        return _converter.structure(lines[1:], list[Lesson])
    except FileNotFoundError:
        return []
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    except (*SHAPE_ERRORS, RecursionError) as error:
        raise UserError(f"{path} is damaged: {error}") from error
