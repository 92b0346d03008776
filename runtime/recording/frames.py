"""Opens a recording and checks its frames. Nothing compiled is needed, so refusing is quick."""

import contextlib
import os
import zlib
from collections.abc import Iterator
from compression import zstd
from pathlib import Path
from typing import Any

import msgpack

from touchline.runtime.errors import SHAPE_ERRORS, UserError
from touchline.runtime.files import trying_to
from touchline.runtime.recording.layout import END, MAGIC, MAX_FRAME_BYTES, MAX_INDEX_BYTES, VERSION

OPENING = msgpack.packb([MAGIC, VERSION])[:-1]
CLOSING = msgpack.packb(END)
DAMAGE = (*SHAPE_ERRORS, msgpack.UnpackException, zstd.ZstdError)


class Recording:
    """A checked file. `cut` is true if it ends early, as after a crash."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cut = True
        with self.refusing_damage():
            frames = self._frames()
            first = next(frames, None)
            if first is None:
                raise UserError(f"{path} was cut before the first cycle: nothing to replay")
            self.header: dict[str, Any] = dict(read_index(_decompress(first)[0]))
            for _ in frames:
                pass

    def blocks(self) -> Iterator[list[bytes]]:
        """The decompressed parts of each block."""
        with self.refusing_damage():
            frames = self._frames()
            next(frames)
            yield from map(_decompress, frames)

    @contextlib.contextmanager
    def refusing_damage(self) -> Iterator[None]:
        try:
            with trying_to(f"read {self.path}"):
                yield
        except DAMAGE as error:
            raise UserError(f"{self.path} is corrupt: {error or 'malformed data'}") from error

    def _frames(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            if file.read(len(OPENING)) != OPENING:
                raise UserError(f"{self.path} is not a Touchline recording")
            items = msgpack.Unpacker(
                file, max_buffer_size=MAX_FRAME_BYTES, max_array_len=2, max_map_len=0
            )
            if (version := next(items, VERSION)) != VERSION:
                raise UserError(
                    f"{self.path} has format version {version!r:.20}, and this Touchline reads "
                    f"only version {VERSION}"
                )
            for item in items:
                if item == END:
                    self.cut = False
                    return
                checksum, frame = item
                if checksum != zlib.crc32(frame):
                    raise ValueError(f"wrong checksum before byte {len(OPENING) + items.tell()}")
                yield frame
            file.seek(-len(CLOSING), os.SEEK_END)
            if file.read() == CLOSING:
                raise ValueError("a frame runs past the end")


def read_index(packed: bytes) -> Any:  # noqa: ANN401
    """Small enough that the objects in it cannot take much memory."""
    if len(packed) > MAX_INDEX_BYTES:
        raise ValueError("an index is too large")
    return msgpack.unpackb(packed)


def _decompress(frame: bytes) -> list[bytes]:
    parts = msgpack.unpackb(frame, max_array_len=64, max_map_len=0)
    room, unpacked = MAX_FRAME_BYTES, []
    for part in parts:
        decompressor = zstd.ZstdDecompressor()
        unpacked.append(decompressor.decompress(part, max_length=room + 1))
        room -= len(unpacked[-1])
        if room < 0:
            raise ValueError("a frame is too large")
        if not decompressor.eof:
            raise ValueError("a part of a frame is cut short")
    return unpacked
