"""Refuse an output before any work is done: one that cannot be written, or would cost a file."""

import os
import stat
import warnings
from collections.abc import Iterable
from pathlib import Path

from ..core.errors import InputError, InputWarning, locate
from .folders import input_files

_ELSEWHERE = "Choose another place."
_MOST_LINKS = 40


def check_outputs(
    outputs: Iterable[Path | None], inputs: Iterable[Path | None] = (), *, strict: bool = False
) -> None:
    """Raise InputError for an output that cannot be written, is an input, or is given twice.

    An input is a file or a folder. It counts under any name, and with all its `input_files`.
    A new file inside an input folder gets a warning, or with `strict` is refused. None is skipped.
    """
    paths = list(filter(None, outputs))
    # Listing a pipeline's files imports spaCy, which a command with no output may not need.
    sources, taken = list(filter(None, inputs if paths else ())), set()
    for path in paths:
        check_writable(path)
        if path.exists() and not path.is_file():
            continue
        if path.is_file() and any(_same(path, f) for s in sources for f in input_files(s)):
            raise InputError("this file is also the input.", path, remedy="Write to another file.")
        if path.resolve() in taken:
            cause = "this file is also another output."
            raise InputError(cause, path, remedy="Write to another file.")
        taken.add(path.resolve())
        if open_descriptor(path) is None and any(_within(path, s) for s in sources if s.is_dir()):
            cause = "this is inside an input's folder, and would be read as a part of that input."
            if strict:
                raise InputError(cause, path, remedy="Write to another folder.")
            message = locate(f"{cause} Move it before the next run.", path)
            warnings.warn(message, InputWarning, stacklevel=2)


def check_replaceable(folders: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raise InputError where replacing one of these folders or files would delete an input."""
    sources = list(inputs)
    for folder in folders:
        if held := next((source for source in sources if _within(source, folder)), None):
            raise InputError(f"this would replace {held}.", folder, remedy="Name another folder.")


def check_new_folder(path: Path) -> None:
    """Raise InputError unless `path` is an empty folder, or one that can be made."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError("this is not empty.", path, remedy="Name a new folder.")
    _check_folder_of(path / "inside", path)


def check_writable(path: Path) -> None:
    """Raise InputError where no file can be written at `path`, or the one there is read-only."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        mode = None
    except OSError as error:
        raise InputError(f"{error.strerror}.", path, remedy=_ELSEWHERE) from error
    if mode is not None and stat.S_ISDIR(mode):
        raise InputError("this is a folder.", path, remedy="Name the file to write.")
    if open_descriptor(path) is not None:
        return
    # The mode is looked at too, since root has access to everything.
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        remedy = "Make it writable, or write to another file."
        raise InputError("this file is read-only.", path, remedy=remedy)
    if mode is None or stat.S_ISREG(mode):
        _check_folder_of(path, path)


def open_descriptor(path: Path) -> int | None:
    """The descriptor that a name such as /dev/stdout or /dev/fd/3 stands for, or None."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _check_folder_of(file: Path, shown: Path) -> None:
    folder = next(parent for parent in file.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise InputError(
            f"the file cannot be written: {folder} is a file, not a folder.",
            shown,
            remedy=_ELSEWHERE,
        )
    if not os.access(folder, os.W_OK):
        raise InputError(f"there is no permission to write in {folder}.", shown, remedy=_ELSEWHERE)


def _same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _within(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
