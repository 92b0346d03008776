"""Writes a recording as play goes on."""

import logging
import mmap
import zlib
from collections.abc import Iterable
from compression import zstd
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import msgpack
import numpy as np

from touchline.runtime.files import trying_to
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.recording.history import STREAMS, History
from touchline.runtime.recording.journal import Journal
from touchline.runtime.recording.layout import END, ENOUGH_JOURNAL_BYTES, MAGIC, VERSION
from touchline.runtime.recording.packing import MAX_BYTES_PER_CHAR, pack

logger = logging.getLogger(__name__)

COMPRESSION_LEVEL = 1


class Recorder:
    """A full disk ends the recording but not the match; `failure` then says why."""

    def __init__(self, path: Path | None, header: dict[str, Any]) -> None:
        """With no `path`, nothing is kept."""
        self.failure: str | None = None
        self._journals: list[Journal] = []
        self._histories: list[Array[History]] = []
        self._compressor = zstd.ZstdCompressor(COMPRESSION_LEVEL)
        self._streams: Any = np.empty(0, np.uint8)
        with trying_to(f"write {path}"):
            self._file = path.open("xb") if path else None
        if self._file:
            self._write([MAGIC, VERSION])
            self._write_frame([msgpack.packb(header)])

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.flush()
        self._write(END)
        if self._file:
            self._file.close()

    def new_journal(self) -> Journal:
        self._journals.append(Journal(len(self._journals)))
        self._histories.append(new_array(History))
        return self._journals[-1]

    def flush(self) -> None:
        while self._file and (waiting := [each for each in self._journals if each.events]):
            self._write_block({each.seat: each.take(ENOUGH_JOURNAL_BYTES) for each in waiting})
        for journal in self._journals:
            del journal.events[:], journal.payloads[:]

    def _write_block(self, taken: dict[int, tuple[bytes, list[int], bytes]]) -> None:
        room = MAX_BYTES_PER_CHAR * sum(len(text) for _, _, text in taken.values()) + 64
        if len(self._streams) < room * STREAMS:
            # Only the pages that get written take up memory; NumPy would ask for huge ones.
            space = mmap.mmap(-1, 2 * room * STREAMS, flags=mmap.MAP_PRIVATE)
            self._streams = np.frombuffer(space, np.uint8)
        starts = np.arange(STREAMS) * (len(self._streams) // STREAMS)
        ends: Any = starts.copy()
        for seat, (_, _, text) in taken.items():
            pack(text, self._histories[seat], self._streams, ends)
        index = msgpack.packb([(seat, *entry[:2]) for seat, entry in taken.items()])
        self._write_frame([index, *(self._streams[start:end] for start, end in zip(starts, ends))])

    def _write_frame(self, parts: Iterable[Any]) -> None:
        compressor = self._compressor
        frame = msgpack.packb([compressor.compress(part, compressor.FLUSH_FRAME) for part in parts])
        self._write([zlib.crc32(frame), frame])

    def _write(self, item: object) -> None:
        if file := self._file:
            try:
                file.write(msgpack.packb(item))
                file.flush()
            except OSError as error:
                self._file, self.failure = None, f"cannot write {file.name}: {error.strerror}"
                logger.error("%s; playing on without recording", self.failure)
                file.raw.close()
