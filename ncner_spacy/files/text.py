"""Bytes to text, in the encodings that Chinese text is saved in."""

import codecs
import re
from collections import Counter
from pathlib import Path

from ..core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"%PDF-", b"7z\xbc\xaf", b"Rar!\x1a")
_SAMPLE_BYTES = 1 << 16
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_PUNCTUATION = re.compile("[·\u2010-\u2027\u3000-\u301f\uff01-\uff5e]")
_BROKEN = re.compile("[\udc80-\udcff]")
_LEAST_FLUENCY = 0.5
_FIX = "Save it as UTF-8, or name its encoding with --encoding."


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A file's text without its byte order mark. Line ends stay as they are."""
    return decode(read_bytes(path), encoding, path)


def read_bytes(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise unreadable(error, path) from error


def unreadable(error: OSError, path: str | Path) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("there is no such file.", path, remedy="Check the path.")
    if Path(path).is_dir():
        return InputError("this is a folder.", path, remedy="Name a file in it.")
    return InputError(f"the file cannot be read: {error.strerror}.", path)


def decode(data: bytes, encoding: str | None = None, path: str | Path | None = None) -> str:
    codec = choose_encoding(data, encoding, path)
    try:
        return data.decode(codec).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        raise undecodable(error, codec, path, line) from error
    except UnicodeError as error:
        raise InputError(f"the file is not {codec}.", path, remedy=_FIX) from error


def undecodable(
    error: UnicodeDecodeError, codec: str, path: str | Path | None, line: int
) -> InputError:
    bad = error.object[error.start : error.end].hex(" ")
    return InputError(f"the bytes {bad} are not {codec}.", path, line, remedy=_FIX)


def choose_encoding(data: bytes, encoding: str | None, path: str | Path | None) -> str:
    """The codec for `data`, which may be only the head of a file."""
    marked = next((codec for mark, codec in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        return marked or _detect(data, path)
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        fix = "Use a name such as utf-8, utf-16, gb18030 or big5."
        raise InputError(f"{encoding!r} is not an encoding.", remedy=fix) from None
    codec = codecs.lookup(encoding).name
    if codec in ("utf-16", "utf-32"):
        if marked and marked.startswith(codec):
            return marked
        return max(f"{codec}-le", f"{codec}-be", key=lambda c: _wide_fluency(data, c))
    return "utf-8" if codec == "utf-8-sig" else codec


def _detect(data: bytes, path: str | Path | None) -> str:
    if data.startswith(_PACKED):
        fix = "Unpack it, or export it as plain text, first."
        raise InputError("this is an archive or an office document, not text.", path, remedy=fix)
    if b"\0" in data[:_SAMPLE_BYTES]:
        codec = max("utf-16-le", "utf-16-be", key=lambda c: _wide_fluency(data, c))
        if _wide_fluency(data, codec) > 0.8:
            return codec
    first = _NOT_ASCII.search(data)
    if first is None:
        return "utf-8"
    sample = data[first.start() : first.start() + _SAMPLE_BYTES]
    # A few broken bytes in UTF-8 are a fault of their lines, not a sign of another encoding.
    as_utf8 = _decode_head(sample, "utf-8", "surrogateescape")
    broken = len(_BROKEN.findall(as_utf8))
    sound = sum(char > "\x7f" for char in as_utf8) - broken
    if sound and not broken:
        return "utf-8"
    whole_lines = (line for line in as_utf8.split("\n") if not _BROKEN.search(line))
    if sound >= 2 * broken or any(_fluency(t) >= _LEAST_FLUENCY for t in (as_utf8, *whole_lines)):
        return "utf-8"
    return _legacy_encoding(sample, path)


def _legacy_encoding(sample: bytes, path: str | Path | None) -> str:
    """GB18030 or Big5. Most bytes are valid in both, so take the one that gives common characters.

    General detectors need far more text than a short corpus or transcript has.
    """
    readings = {c: _decode_head(sample, c) for c in ("gb18030", "cp950", "big5hkscs")}
    big5 = min("cp950", "big5hkscs", key=lambda c: readings[c].count("\ufffd"))
    scores = {c: _fluency(readings[c]) for c in ("gb18030", big5)}
    best = max(scores, key=lambda c: scores[c])
    if scores[best] < _LEAST_FLUENCY:
        return "utf-8"  # Decoding then fails, and names the first line that is at fault.
    if scores["gb18030"] == scores[big5]:
        gb, other = readings["gb18030"][:10], readings[big5][:10]
        raise InputError(
            f"the text could be GB18030 ({gb!r}) or Big5 ({other!r}).",
            path,
            remedy="Pass --encoding gb18030 or --encoding big5.",
        )
    return best


def _decode_head(data: bytes, codec: str, errors: str = "replace") -> str:
    """Decode bytes that may stop in the middle of a character."""
    return codecs.getincrementaldecoder(codec)(errors).decode(data)


def _wide_fluency(data: bytes, codec: str) -> float:
    text = _decode_head(data[:_SAMPLE_BYTES], codec)
    counts = Counter(text)
    fluent = sum(n for char, n in counts.items() if _is_plain(char) or _is_common(char))
    return fluent / len(text) if text else 0.0


def _is_plain(char: str) -> bool:
    return " " <= char <= "\xff" or char in "\t\r\n"


def _fluency(text: str) -> float:
    """The share of common Chinese characters among those that are not ASCII."""
    counts = {char: n for char, n in Counter(text).items() if char > "\x7f"}
    total = sum(counts.values())
    return sum(n for char, n in counts.items() if _is_common(char)) / total if total else 0.0


def _is_common(char: str) -> bool:
    """Whether GB2312 or Big5 lists it among the frequent characters, or it is an emoji."""
    return bool(
        _PUNCTUATION.match(char)
        or b"\xb0\xa1" <= char.encode("gb2312", "ignore") <= b"\xd7\xf9"
        or b"\xa4\x40" <= char.encode("big5", "ignore") <= b"\xc6\x7e"
        or "\U0001f300" <= char <= "\U0001faff"
    )
