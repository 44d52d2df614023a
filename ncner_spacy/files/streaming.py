"""Read a file or standard input line by line, in flat memory."""

import codecs
import sys
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from pathlib import Path
from typing import NamedTuple, cast

from ..core.errors import InputError
from .lines import MAX_LINE, too_long
from .text import BAD_BYTES, KEEP_BAD_BYTES, TELLING_BYTE, choose_encoding, undecodable, unreadable

_BLOCK = 1 << 16


class Line(NamedTuple):
    """A line without its end. One that cannot be read has an `error` and an empty `text`."""

    number: int
    text: str
    error: InputError | None = None


def read_lines(
    path: str | Path, encoding: str | None = None, *, max_length: int = MAX_LINE
) -> Iterator[Line]:
    """Yield each Line of a file, or of standard input for `-`, as soon as it has arrived.

    encoding: Without it, it is detected once, at the first block that is not plain ASCII.
    max_length: A line with more characters comes with an error, as does one that does not decode.
    """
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
    newlines = IncrementalNewlineDecoder(None, translate=True)
    number, pending = 0, ""
    for text, codec, last in _decoded(file, name, encoding):
        *whole, rest = newlines.decode(text, last).split("\n")
        if last and (rest or (pending and not whole)):
            whole.append(rest)
        for line in whole:
            number += 1
            yield _checked(pending + line, codec, name, number, limit)
            pending = ""
        if len(pending) <= limit + 1:  # Past the limit, the rest of a line is not kept.
            pending += rest


def _decoded(
    file: BufferedIOBase, name: str, encoding: str | None
) -> Iterator[tuple[str, str, bool]]:
    """Each block's text, its codec, and whether it is the last."""
    block = file.read1(_BLOCK)
    while block and not encoding and not TELLING_BYTE.search(block):
        yield block.decode("ascii"), "utf-8", False
        block = file.read1(_BLOCK)
    # Detection needs a fair sample, but a pipe must not be waited on past a line's end.
    while block and len(block) < 2 * _BLOCK and (file.seekable() or b"\n" not in block):
        if not (more := file.read1(_BLOCK)):
            break
        block += more
    codec = choose_encoding(block, encoding, name)
    decoder = codecs.getincrementaldecoder(codec)(KEEP_BAD_BYTES)
    try:
        while block:
            yield decoder.decode(block), codec, False
            block = file.read1(_BLOCK)
        yield decoder.decode(b"", True), codec, True
    except UnicodeError as error:  # UTF-16 or UTF-32 whose byte order is not known
        raise undecodable(block[:4], codec, name, 1) from error


def _checked(text: str, codec: str, name: str, number: int, limit: int) -> Line:
    text = text.removeprefix("\ufeff") if number == 1 else text
    if len(text) > limit:
        return Line(number, "", too_long(limit, name, number))
    if bad := BAD_BYTES.search(text):
        data = bytes(ord(char) - 0xDC00 for char in bad[0])
        return Line(number, "", undecodable(data, codec, name, number))
    return Line(number, text)
