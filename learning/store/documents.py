"""The frame around every stored file: msgpack of `[kind, version, CRC-32, content]`."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgpack

from touchline.runtime.errors import SHAPE_ERRORS, UserError
from touchline.runtime.files import trying_to, write_atomically

VERSION = 1
MAX_FILE_BYTES = 64 << 20  # a store has 200 kB, 100 kB an opponent and 200 bytes a match


def pack_document(kind: str, content: object) -> bytes:
    packed = msgpack.packb(content)
    stored: bytes = msgpack.packb([f"touchline {kind}", VERSION, zlib.crc32(packed), packed])
    return stored


def unpack_document[T](stored: bytes, name: object, build: Callable[[Any], T]) -> T:
    """What `build` makes of the content. Complaints call it by `name`."""
    try:
        _, version, *rest = msgpack.unpackb(stored)
        if version != VERSION:
            raise UserError(
                f"{name} has format version {version!r:.20}, and this Touchline reads only "
                f"version {VERSION}"
            )
        checksum, packed = rest
        if checksum != zlib.crc32(packed):
            raise ValueError("wrong checksum")
        return build(msgpack.unpackb(packed))
    except SHAPE_ERRORS as error:
        raise UserError(f"{name} is damaged: {error or 'malformed data'}") from error


def save_document(path: Path, kind: str, content: object, limit: int = MAX_FILE_BYTES) -> None:
    stored = pack_document(kind, content)
    if len(stored) > limit:
        raise UserError(f"{path} would grow past the limit of {limit:,} bytes")
    write_atomically(path, stored)


def load_document[T](
    path: Path, kind: str, build: Callable[[Any], T], limit: int = MAX_FILE_BYTES
) -> T:
    with trying_to(f"read {path}"), path.open("rb") as file:
        stored = file.read(limit + 1)
    if not stored[1:].startswith(msgpack.packb(f"touchline {kind}")):
        raise UserError(f"{path} is not a Touchline {kind}")
    if len(stored) > limit:
        raise UserError(f"{path} is larger than the limit of {limit:,} bytes")
    return unpack_document(stored, path, build)
