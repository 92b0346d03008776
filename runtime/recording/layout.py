"""The recording format: a stream of msgpack objects.

    [MAGIC, VERSION]
    [CRC-32, bytes]   the header: whatever rebuilds the actors as they started
    [CRC-32, bytes]   a block, about once a second or every 128 cycles
    ...
    END               missing if the run was cut short

A frame's bytes are a msgpack list of Zstandard frames. The header has one. A block has an index,
`[[seat, events, lengths], ...]`, and then the streams that `packing` made of all the payloads.
"""

MAGIC = "touchline recording"
VERSION = 1
END = "end of the recording"
SUFFIX = ".recording"

MAX_SEATS = 64
# A journal that has more than this is spread over several blocks.
ENOUGH_JOURNAL_BYTES = 1 << 19
# Of a frame once it is decompressed, and of the text in it. A real one has about 3 MB.
MAX_FRAME_BYTES = 1 << 26
MAX_INDEX_BYTES = 1 << 22
