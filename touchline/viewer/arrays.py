"""How the page gets numbers: a length, a JSON header of that length, and 32-bit floats."""

import json
import struct
from collections.abc import Mapping

import numpy as np

from touchline.analysis.frames import Floats

ALIGNMENT = 4


def pack(facts: Mapping[str, object], **tables: Floats) -> bytes:
    """The header has `facts`, and under `tables` each one's name, rows and columns."""
    shapes = [(name, *table.shape) for name, table in tables.items()]
    header = json.dumps({**facts, "tables": shapes}).encode()
    header += b" " * (-len(header) % ALIGNMENT)
    with np.errstate(over="ignore"):
        numbers = [table.astype("<f4").tobytes() for table in tables.values()]
    return b"".join([struct.pack("<I", len(header)), header, *numbers])
