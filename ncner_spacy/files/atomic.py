"""Write files whole, or leave what was there."""

import os
import shutil
import stat
import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ..core.errors import InputError
from .overwrite_guard import check_new_folder, check_writable, open_descriptor

#: Text, which is saved as UTF-8, or bytes, at once or in pieces.
Content = str | bytes | Iterable[bytes]


def write_atomic(path: str | Path, content: Content) -> None:
    """Write one file, as `write_together` does."""
    write_together({Path(path): content})


def write_together(files: Mapping[Path, Content]) -> None:
    """Write files so that none takes its place until all are whole. Missing folders are made.

    A file that is replaced keeps its mode and owner, and a symbolic link keeps pointing at it.
    A pipe, a device and an open descriptor such as /dev/stdout are written to as they stand.
    Raises InputError where a file cannot be written.
    """
    for path in files:
        check_writable(path)
    parts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            with _reporting(path):
                if open_descriptor(path) is not None or (path.exists() and not path.is_file()):
                    _write_stream(path, _pieces(content))
                else:
                    parts[path] = _part_beside(path)
                    _write_part(parts[path], path, _pieces(content))
        for path, part in parts.items():
            with _reporting(path):
                part.replace(path.resolve())
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give a hidden folder to fill, whose files appear at `path` only if the block succeeds.

    `path` must be missing or empty.
    """
    check_new_folder(path)
    with _reporting(path):
        part = _part_beside(path / "inside" if path.is_dir() else path)
        part.mkdir()
    try:
        yield part
        with _reporting(path):
            if part.parent != path.resolve():
                part.rename(path.resolve())
                return
            for made in part.iterdir():  # A folder that exists may be a shell's, or a mount.
                made.rename(path / made.name)
    finally:
        shutil.rmtree(part, ignore_errors=True)


def _pieces(content: Content) -> Iterable[bytes]:
    if isinstance(content, str):
        return [content.encode("utf-8", "backslashreplace")]
    return [content] if isinstance(content, bytes) else content


def _part_beside(path: Path) -> Path:
    folder = path.resolve().parent
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f".ncner-{uuid.uuid4().hex}.part"


def _write_part(part: Path, path: Path, pieces: Iterable[bytes]) -> None:
    old = path.stat() if path.exists() else None
    # A private file's new text is never open to others, not even while it is written.
    part.touch(0o600 if old else 0o666, exist_ok=False)
    with part.open("wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    if old:
        # Only root may give a file away, Windows has no owners, and some disks have no modes.
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError, AttributeError):
                os.chown(part, *owner)
        with suppress(PermissionError):
            part.chmod(stat.S_IMODE(old.st_mode))


def _write_stream(path: Path, pieces: Iterable[bytes]) -> None:
    # Opening /dev/stdout by name would empty the file that the shell appends to.
    descriptor = open_descriptor(path)
    sys.stdout.flush()
    with (
        suppress(BrokenPipeError),  # Its reader wants no more, but other outputs are still due.
        path.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False) as file,
    ):
        file.writelines(pieces)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the file cannot be written: {error.strerror or error}."
        raise InputError(cause, path, remedy="Choose another place.") from error
