"""Coverage-guided fuzzing of our readers. It needs atheris, and pytest does not run it.

    python tests/fuzz.py messages|packing|recording|store [-max_total_time=SECONDS] [CORPUS]

The kernels run interpreted, so that coverage sees into them and a bad index raises.
"""

import contextlib
import os
import runpy
import sys
import tempfile
import zlib
from pathlib import Path

os.environ["NUMBA_DISABLE_JIT"] = "1"

from compression import zstd

import atheris
import msgpack
import numpy as np

with atheris.instrument_imports(include=["touchline"]):
    from touchline.learning.store.documents import save_document
    from touchline.learning.store.knowledge import Knowledge, converter
    from touchline.learning.store.policies import load_policy
    from touchline.learning.store.store import STORE_FILE, read_store
    from touchline.runtime.errors import UserError
    from touchline.runtime.game.percept import Percept, forget
    from touchline.runtime.jit.records import new_array
    from touchline.runtime.protocol.client import handshake
    from touchline.runtime.protocol.client.listener import Listener
    from touchline.runtime.recording import history, layout, packing
    from touchline.runtime.recording.entries import read_journals
    from touchline.runtime.recording.frames import Recording

MESSAGES = runpy.run_path(str(Path(__file__).parent / "runtime/test_client_reader.py"))["MESSAGES"]
HANDSHAKE = [b"(init l 1 play_on)", b"(player_type (id 1)(kick_rand 1))", b'(server_param (a "b"))']
WELCOME = handshake.Welcome(handshake.Post.PLAYER, "A", 1, 5)
STORED = converter.unstructure(Knowledge(load_policy("default")))
listener = Listener(WELCOME, percepts := new_array(Percept))
parameters, blank_history = handshake.Parameters(), new_array(history.History)
scratch = tempfile.TemporaryDirectory()


def messages(data):
    forget(percepts[0])
    listener.read(data)
    listener.infer_lost_call(100)
    listener.brief(percepts)
    parameters.take(data)
    for post in handshake.Post:
        handshake.read_welcome(post, "A", data)


def packed_and_unpacked(data):
    room = packing.MAX_BYTES_PER_CHAR * len(data) + 64
    streams, starts = np.zeros(room * history.STREAMS, np.uint8), np.arange(history.STREAMS) * room
    ends, text = starts.copy(), bytearray(len(data))
    packing.pack(data, blank_history.copy(), streams, ends)
    assert (ends - starts <= room).all()
    packing.unpack(streams.tobytes(), starts, blank_history.copy(), text)
    assert text == data


def recording(data):
    """Once as the file's own bytes, and once as a block behind a sound checksum."""
    parts = [*data.split(b"|"), *[b""] * history.STREAMS][: history.STREAMS + 1]
    frames = (msgpack.packb([*map(zstd.compress, each)]) for each in ([b"\x80"], parts))
    forged = b"".join(msgpack.packb([zlib.crc32(frame), frame]) for frame in frames)
    path = Path(scratch.name, "recording")
    for body in (data, forged):
        path.write_bytes(msgpack.packb([layout.MAGIC, layout.VERSION]) + body)
        with contextlib.suppress(UserError):
            list(read_journals(Recording(path)))


def store(data):
    """Any value in the place of one of the store's."""
    try:
        value = msgpack.unpackb(data[1:])
    except ValueError:
        return
    policy, team = STORED["policy"], STORED["policy"]["team"]
    spoilt = [STORED | {key: value} for key in STORED]
    spoilt += [STORED | {"policy": policy | {key: value}} for key in policy]
    spoilt += [STORED | {"policy": policy | {"team": team | {key: value}}} for key in team]
    save_document(Path(scratch.name, STORE_FILE), "store", spoilt[data[0] % len(spoilt)])
    with contextlib.suppress(UserError):
        read_store(Path(scratch.name))


LINES = {"deep": {"lineage": [{"generation": 0, "genome": [1.0], "reason": ""}], "parent": [1.0]}}
TARGETS = {
    "messages": (messages, [*MESSAGES, *HANDSHAKE]),
    "packing": (
        packed_and_unpacked,
        [message[:150] + b"\0" + message[:150] for message in MESSAGES],
    ),
    "recording": (recording, [msgpack.packb([[0, b"\1", [40]]]) + b"|\x22\2|\3|(a |\0\1\5\5\5"]),
    "store": (store, [b"\1" + msgpack.packb(LINES)]),
}

if __name__ == "__main__":
    target, seeds = TARGETS[sys.argv.pop(1)]
    corpus = Path(scratch.name, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, str(corpus)], target)
    atheris.Fuzz()
