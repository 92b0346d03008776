"""The frame around every stored file: msgpack of `[kind, version, CRC-32, content]`."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgpack

from touchline.runtime.errors import SHAPE_ERRORS, UserError
from touchline.runtime.files import write_atomically

T = TypeVar("T")

VERSION = 1
MAX_FILE_BYTES = 4 << 20  # a real one has about 200 kB


def save_document(path: Path, kind: str, content: object) -> None:
    packed = msgpack.packb(content)
    write_atomically(
        path, msgpack.packb([f"touchline {kind}", VERSION, zlib.crc32(packed), packed])
    )


def load_document(path: Path, kind: str, build: Callable[[Any], T]) -> T:
    """What `build` makes of the content."""
    try:
        with path.open("rb") as file:
            stored = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if not stored[1:].startswith(msgpack.packb(f"touchline {kind}")):
        raise UserError(f"{path} is not a Touchline {kind}")
    if len(stored) > MAX_FILE_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    try:
        _, version, *rest = msgpack.unpackb(stored)
        if version != VERSION:
            raise UserError(
                f"{path} has format version {version!r:.20}, and this Touchline reads only "
                f"version {VERSION}"
            )
        checksum, packed = rest
        if checksum != zlib.crc32(packed):
            raise ValueError("wrong checksum")
        return build(msgpack.unpackb(packed))
    except SHAPE_ERRORS as error:
        raise UserError(f"{path} is damaged: {error or 'malformed data'}") from error
