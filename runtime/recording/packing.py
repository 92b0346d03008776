"""A lossless transform that lets protocol text compress far better, fast enough to run live.

Each row of the text becomes a head, which says how its label is given and how many numbers follow,
and a code for each number's difference from what the `History` expected.
"""

from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array, Byte
from touchline.runtime.recording.history import (
    HEADS,
    INDEX_SLOTS,
    LETTERS,
    MAX_COLUMNS,
    MAX_LABEL_BYTES,
    MAX_ROWS,
    ROW_IDS,
    SCRATCH_ROW,
    History,
    Row,
    add_row,
    enter_row,
    expected,
    remember,
    stream_of,
)
from touchline.runtime.recording.numerals import (
    MAX_DIGITS,
    MINUS,
    NINE,
    POWERS,
    print_number,
    put_code,
    scan_number,
    take_code,
)

END, SPACE, QUOTE, OPEN, CLOSE, TILDE = b'\0 "()~'
MAX_BYTES_PER_CHAR = 6  # that one character can add to one stream

# A head is the count of numbers, plus CLOSED if a bracket follows them, plus one of the other four.
CLOSED = 8
AS_BEFORE, KNOWN, NEW, ONE_OFF = 0, 16, 32, 48
# In place of a difference: the place starts afresh, with the number of decimals that comes next.
RESCALE = 0
SIGNIFICANT_DIGITS = 6
MAX_VALUE = 10**MAX_DIGITS
HASH_MASK = (1 << 50) - 1


@kernel
def _has_label(row: Row, text: bytes, at: int) -> bool:
    """Whether the row's label stands at `at`, with a number or a datagram's end after it."""
    end, label, unlike = at + row.length, row.label, 0
    for index in range(row.length if end < len(text) else 0):
        unlike |= text[at + index] ^ label[index]
    after = text[min(end, len(text) - 1)]
    complete = (label[row.length - 1] == END) | (after >= MINUS) & (after <= NINE)
    return (at < end) & (end < len(text)) & (unlike == 0) & complete


@kernel
def _scan_label(text: bytes, start: int) -> tuple[int, int, bool]:
    """The label's end and hash, and whether it is likely to come again."""
    at, last, digest, in_name = start, END, 0, False
    lasting = text[start] <= SPACE or OPEN <= text[start] <= CLOSE
    while at < len(text):
        char = int(text[at])
        at_number = last == SPACE and MINUS <= char <= NINE and not in_name
        if at_number or (last == END and char != END and at > start):
            break
        in_name = (in_name and char != CLOSE) or (char == OPEN and last == OPEN)
        if (char == QUOTE and not in_name) or char > TILDE or END < char < SPACE:
            lasting = False
        digest, last, at = (digest * 33 + char) & HASH_MASK, char, at + 1
    return at, digest, lasting and at < len(text) and at - start <= MAX_LABEL_BYTES


@kernel
def _find_row(history: History, text: bytes, start: int) -> tuple[int, int, int]:
    """How to give the label at `start`, its row, and its end."""
    end, digest, lasting = _scan_label(text, start)
    slot = digest % (INDEX_SLOTS - 3)
    while lasting and history.index[slot] != SCRATCH_ROW:
        row = history.rows[history.index[slot]]
        unused = row.datagram != history.datagram
        if unused and row.length == end - start and _has_label(row, text, start):
            return KNOWN, history.index[slot], end
        slot = (slot + 1) % INDEX_SLOTS
    if not lasting or history.row_count == MAX_ROWS:
        return ONE_OFF, SCRATCH_ROW, end
    history.index[slot] = add_row(history, text, start, end - start)
    return NEW, history.index[slot], end


@entry
def pack(text: bytes, histories: Array[History], streams: Array[Byte], ends: Array[int]) -> None:
    """Append `text` to the streams, which lie in `streams` and so far end at `ends`."""
    history, at = histories[0], 0
    while at < len(text):
        head, row_id = AS_BEFORE, history.rows[history.previous].next
        end = at + history.rows[row_id].length
        if not _has_label(history.rows[row_id], text, at):
            head, row_id, end = _find_row(history, text, at)
            put_code(streams, ends, ROW_IDS, row_id if head == KNOWN else end - at)
            for index in range(at, at if head == KNOWN else end):
                streams[ends[LETTERS]] = text[index]
                ends[LETTERS] += 1
        enter_row(history, row_id, text[end - 1] == END)
        row, at = history.rows[row_id], end
        for column in range(MAX_COLUMNS):
            start = at + (column > 0)
            if start >= len(text) or text[start - 1] != SPACE:
                break
            digits, decimals, end = scan_number(text, start)
            if end == start:
                break
            place, stream = row.places[column], stream_of(row, column)
            spare = place.decimals - decimals
            if spare != 0 and not (
                0 < spare <= SIGNIFICANT_DIGITS and digits < POWERS[SIGNIFICANT_DIGITS - spare]
            ):
                put_code(streams, ends, stream, RESCALE)
                put_code(streams, ends, stream, decimals)
                place.value, place.decimals, spare = 0, decimals, 0
            value = ~(digits * POWERS[spare]) if text[start] == MINUS else digits * POWERS[spare]
            change = value - expected(history, row, column)
            put_code(streams, ends, stream, 1 + (change << 1 ^ change >> 63))
            remember(history, row, column, value)
            head, at = head + 1, end
        if at < len(text) and text[at] == CLOSE:
            head, at = head + CLOSED, at + 1
        put_code(streams, ends, HEADS, head)


@entry
def unpack(streams: bytes, starts: Array[int], histories: Array[History], text: bytearray) -> None:
    """Fill `text` from the streams, and advance `starts`. Damaged streams only give wrong text."""
    history, out = histories[0], 0
    while out < len(text) and starts[HEADS] < len(streams):
        head = take_code(streams, starts, HEADS)
        given, row_id = head & ONE_OFF, history.rows[history.previous].next
        if given == KNOWN:
            row_id = take_code(streams, starts, ROW_IDS) % MAX_ROWS
        if given <= KNOWN:
            length, label = (
                min(history.rows[row_id].length, len(text) - out),
                history.rows[row_id].label,
            )
            for index in range(length):
                text[out + index] = label[index]
        else:
            length, at = take_code(streams, starts, ROW_IDS), starts[LETTERS]
            length = min(length, len(text) - out, len(streams) - at)
            for index in range(length):
                text[out + index] = streams[at + index]
            starts[LETTERS], row_id = at + length, SCRATCH_ROW
            if given == NEW and length <= MAX_LABEL_BYTES and history.row_count < MAX_ROWS:
                row_id = add_row(history, streams, at, length)
        out += length
        enter_row(history, row_id, length > 0 and text[out - 1] == END)
        row = history.rows[row_id]
        for column in range(head % CLOSED):
            if column > 0 and out < len(text):
                text[out], out = SPACE, out + 1
            place, stream = row.places[column], stream_of(row, column)
            code = take_code(streams, starts, stream)
            if code == RESCALE:
                place.value, place.decimals = 0, min(take_code(streams, starts, stream), MAX_DIGITS)
                code = take_code(streams, starts, stream)
            value = expected(history, row, column) + ((code - 1) >> 1 ^ -((code - 1) & 1))
            value = min(max(value, -MAX_VALUE), MAX_VALUE)
            out = print_number(text, out, value, place.decimals)
            remember(history, row, column, value)
        if head & CLOSED and out < len(text):
            text[out], out = CLOSE, out + 1
