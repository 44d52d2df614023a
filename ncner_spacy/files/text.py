"""Bytes to text, in the encodings that Chinese text is saved in."""

import codecs
import re
from pathlib import Path

from ..core.errors import InputError

_UTF_16 = ("utf-16", "utf-16-le", "utf-16-be")
_DETECTED = ("utf-8", "utf-8-sig", *_UTF_16, "gb18030", "big5")
#: Up to the first of these bytes, a file reads the same in all but UTF-16, which has them at once.
TELLING_BYTE = re.compile(rb"[\0\x80-\xff]")
_SAMPLE_BYTES = 200_000
#: The error handler that decodes a bad byte to a character which BAD_BYTES finds.
KEEP_BAD_BYTES = "ncner.keep"
BAD_BYTES = re.compile("[\udc00-\udcff]{1,4}")


def _keep_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    """As lone surrogates, which no text holds. `surrogateescape` cannot do that for UTF-16."""
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(KEEP_BAD_BYTES, _keep_bad_bytes)


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A file's text without its byte order mark. Line ends stay as they are.

    Without `encoding`, it is detected among UTF-8, UTF-16, GB18030 and Big5.
    Raises InputError, which names the first line that does not decode.
    """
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
    """As `read_text`, for bytes that are at hand. `path` is for messages."""
    codec = choose_encoding(data, encoding, path)
    try:
        return data.decode(codec).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        raise undecodable(data[error.start : error.end], codec, path, line) from error
    except UnicodeError as error:
        raise undecodable(data[:4], codec, path, 1) from error


def undecodable(bad: bytes, codec: str, path: str | Path | None, line: int) -> InputError:
    remedy = "Save the file as UTF-8, or name its encoding with --encoding."
    return InputError(f"the bytes {bad.hex(' ')} are not {codec}.", path, line, remedy=remedy)


def choose_encoding(data: bytes, encoding: str | None, path: str | Path | None) -> str:
    """The codec for an input, given all or a part of it. UTF-8 where nothing fits."""
    named = encoding and _codec(encoding)
    telling = TELLING_BYTE.search(data)
    if named not in (None, "", "utf-16") or not telling:  # `utf-16` leaves the byte order open.
        return named or "utf-8"

    import chardet

    start = telling.start() // 1024 * 1024
    found = chardet.detect(
        data[start : start + _SAMPLE_BYTES],
        include_encodings=_UTF_16 if named else _DETECTED,
        no_match_encoding=None,
    )
    kind = found["mime_type"] or ""
    if not found["encoding"] and kind.startswith("application/") and "octet" not in kind:
        cause = f"this is an archive or a document ({kind}), not text."
        raise InputError(cause, path, remedy="Unpack it, or export it as plain text, first.")
    codec = _codec(found["encoding"] or named or "utf-8")
    return "cp950" if codec == "big5" else codec  # Big5 as Windows writes it


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        remedy = "Use a name such as utf-8, utf-16, gb18030 or big5."
        raise InputError(f"{encoding!r} is not an encoding.", remedy=remedy) from None
    return codecs.lookup(encoding).name.removesuffix("-sig")
