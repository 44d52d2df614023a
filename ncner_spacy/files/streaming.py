"""Read a file or standard input line by line, in flat memory."""

import codecs
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from ..core.errors import InputError
from .lines import MAX_LINE, too_long
from .text import choose_encoding, undecodable, unreadable

_BLOCK = 1 << 16
_WIDEST_CHARACTER = 4


class Line(NamedTuple):
    """A line without its end. One that cannot be read has an `error` and an empty `text`."""

    number: int
    text: str
    error: InputError | None = None


def read_lines(
    path: str | Path, encoding: str | None = None, *, max_length: int = MAX_LINE
) -> Iterator[Line]:
    """Every line of a file, or of standard input for `-`, as soon as it has arrived."""
    if str(path) == "-":
        yield from _lines(cast(BufferedIOBase, sys.stdin.buffer), "stdin", encoding, max_length)
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115 (errors of the consumer must not be caught)
    except OSError as error:
        raise unreadable(error, path) from error
    with file:
        yield from _lines(file, str(path), encoding, max_length)


def _lines(file: BufferedIOBase, name: str, encoding: str | None, limit: int) -> Iterator[Line]:
    head = file.read1(_BLOCK)
    while b"\n" not in head[:-1] and len(head) < 4 and (more := file.read1(_BLOCK)):
        head += more  # enough to see a byte order mark
    codec = choose_encoding(head, encoding, name)
    # An ASCII head fits every encoding, so the first block that is not ASCII decides.
    settled = encoding is not None or not head.isascii() or codec != "utf-8"
    blocks = chain([head], iter(lambda: file.read1(_BLOCK), b""))
    number = 0
    for batch in _batches(blocks, codec, limit * _WIDEST_CHARACTER):
        if not settled and not (sample := b"\n".join(raw or b"" for raw in batch)).isascii():
            codec, settled = choose_encoding(sample.replace(b"\0", b""), None, name), True
        for raw in batch:
            number += 1
            yield _decode_line(raw, codec, name, number, limit)


def _batches(blocks: Iterator[bytes], codec: str, limit: int) -> Iterator[list[bytes | None]]:
    """The lines that each block completes. A line of over `limit` bytes is dropped for None."""
    lf, cr = codecs.encode("\n", codec), codecs.encode("\r", codec)
    width = len(lf)
    pending, dropped, odd, after_cr = bytearray(), False, b"", False
    for block in blocks:
        block = odd + block
        whole = len(block) - len(block) % width
        block, odd = block[:whole], block[whole:]
        if not block:
            continue
        pieces = _split(block.removeprefix(lf) if after_cr else block, lf, cr)
        after_cr = block.endswith(cr)
        batch: list[bytes | None] = []
        for piece in pieces[:-1]:
            batch.append(None if dropped else bytes(pending + piece))
            pending, dropped = bytearray(), False
        pending += pieces[-1]
        if len(pending) > limit:
            pending, dropped = bytearray(), True
        yield batch
    if dropped or pending or odd:
        yield [None if dropped else bytes(pending + odd)]


def _split(block: bytes, lf: bytes, cr: bytes) -> list[bytes]:
    """Cut at LF, CRLF and CR. In UTF-16 those bytes also occur across two characters."""
    if len(lf) == 1:
        return block.replace(cr + lf, lf).replace(cr, lf).split(lf)
    pieces, start, width = [], 0, len(lf)
    for at in range(0, len(block), width):
        if at >= start and block.startswith((lf, cr), at):
            pieces.append(block[start:at])
            start = at + width * (1 + block.startswith(cr + lf, at))
    return [*pieces, block[start:]]


def _decode_line(raw: bytes | None, codec: str, name: str, number: int, limit: int) -> Line:
    try:
        text = None if raw is None else raw.decode(codec)
    except UnicodeDecodeError as error:
        return Line(number, "", undecodable(error, codec, name, number))
    if text is not None and number == 1:
        text = text.removeprefix("\ufeff")
    if text is None or len(text) > limit:
        return Line(number, "", too_long(limit, name, number))
    return Line(number, text)
