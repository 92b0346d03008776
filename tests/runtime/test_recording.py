import resource
import signal
import zlib
from compression import zstd

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.runtime.errors import UserError
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.recording import packing
from touchline.runtime.recording.entries import read_journals
from touchline.runtime.recording.frames import Recording
from touchline.runtime.recording.history import STREAMS
from touchline.runtime.recording.layout import END, ENOUGH_JOURNAL_BYTES, MAGIC, VERSION
from touchline.runtime.recording.recorder import Recorder

PIECES = [b"(see ", b" ((f t 10) ", b'((p "A") ', b")", b" ", b"\0", b"-", b".", b"0", b"e-05"]
NUMBERS = st.floats(allow_nan=False).map(lambda x: b"%g" % x) | st.integers().map(b"%d".__mod__)
TEXT = st.lists(st.sampled_from(PIECES) | NUMBERS | st.binary(max_size=3)).map(b"".join)
quick = settings(derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    warm_up([packing.__name__])


def record(path, blocks):
    with Recorder(path, {"about": "a test"}) as recorder:
        journal = recorder.new_journal()
        for block in blocks:
            for payload in block:
                journal.add(1, payload)
            recorder.flush()
    return recorder


def payloads(path):
    blocks = read_journals(Recording(path))
    return [payload for journals in blocks for journal in journals for payload in journal.payloads]


def frame(*parts, length=None):
    packed = msgpack.packb([zstd.compress(part)[:length] for part in parts])
    return msgpack.packb([zlib.crc32(packed), packed])


def forged(*parts):
    return msgpack.packb([MAGIC, VERSION]) + frame(b"\x80") + frame(*parts) + msgpack.packb(END)


@pytest.fixture
def sound(tmp_path):
    record(tmp_path / "r", [[b"(see %d ((b) 1.5 -3))\0" % time] for time in range(3)])
    return tmp_path / "r"


@quick
@given(st.lists(st.lists(TEXT, max_size=4), max_size=3))
def test_any_bytes_come_back_the_same(tmp_path_factory, blocks):
    path = tmp_path_factory.mktemp("recording") / "r"
    record(path, blocks * 2)
    assert payloads(path) == [payload for block in blocks * 2 for payload in block]


def test_more_labels_and_bytes_than_there_is_room_for(tmp_path):
    many = [b"(k%x 1 2)\0" % number for number in range(3000)]
    flood = [b" 1 22" * (ENOUGH_JOURNAL_BYTES // 4)] * 3
    record(tmp_path / "r", [many + flood, many])
    assert payloads(tmp_path / "r") == many + flood + many


def test_a_file_cut_anywhere_reads_up_to_the_cut(sound):
    whole, everything, outcomes = sound.read_bytes(), payloads(sound), set()
    assert not Recording(sound).cut
    for length in range(len(whole)):
        sound.write_bytes(whole[:length])
        try:
            kept = payloads(sound)
        except UserError:
            assert not outcomes
        else:
            assert Recording(sound).cut
            assert kept == everything[: len(kept)]
            outcomes.add(len(kept))
    assert outcomes == {0, 1, 2, 3}


def test_no_changed_byte_is_misread(sound):
    whole, everything = sound.read_bytes(), payloads(sound)
    for at in range(len(whole)):
        sound.write_bytes(whole[:at] + bytes([whole[at] ^ 0x11]) + whole[at + 1 :])
        try:
            kept = payloads(sound)
        except UserError:
            continue
        assert kept == everything


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ULG6\n", "is not a Touchline recording"),
        (msgpack.packb([MAGIC, VERSION + 1]) + b"anything", f"version {VERSION + 1}"),
        (forged(bytes(1 << 27)), "too large"),
        (msgpack.packb([MAGIC, VERSION]) + frame(b"\x80", length=-1), "cut short"),
        (forged(), "corrupt"),
        (msgpack.packb([MAGIC, VERSION]) + frame(), "corrupt"),
        (forged(msgpack.packb([[0, b"\1", [1 << 40]]]), *[b""] * STREAMS), "wrong size"),
        (forged(msgpack.packb([[-1, b"\1", [1]]]), *[b""] * STREAMS), "malformed index"),
    ],
    ids=["log", "newer", "bomb", "short", "no block", "no header", "length", "seat"],
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(UserError, match=f"bad.*{cause}"):
        payloads(tmp_path / "bad")


@quick
@given(st.lists(st.binary(max_size=30), min_size=STREAMS, max_size=STREAMS))
def test_forged_streams_give_no_more_than_was_promised(tmp_path_factory, streams):
    path = tmp_path_factory.mktemp("recording") / "r"
    path.write_bytes(forged(msgpack.packb([[0, b"\1", [50]]]), *streams))
    assert [len(payload) for payload in payloads(path)] == [50]


def test_a_full_disk_ends_the_recording_and_keeps_what_it_has(tmp_path):
    blocks = [[b"(time %d)" % time] for time in range(100)]
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        recorder = record(tmp_path / "r", blocks)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert "cannot write" in recorder.failure
    assert 0 < len(payloads(tmp_path / "r")) < len(blocks)


def test_an_earlier_recording_is_never_overwritten(sound):
    with pytest.raises(UserError, match="exists"):
        record(sound, [])
