"""The files that belong to an input: those under a folder, and the other half of a pair."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from ..core.errors import locate
from .findings import warn

_HIDDEN = (".", "__")


def sibling(path: Path, suffix: str) -> Path | None:
    """The file beside `path` that has this suffix in place of its own, where there is one."""
    candidates = (path.with_suffix(suffix), path.with_suffix(suffix.upper()))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


def _warn_skipped(path: Path, cause: str, remedy: str) -> None:
    warn(locate(f"{cause} {remedy}", path))


def files_under(
    folder: Path, skipped: Callable[[Path, str, str], None] = _warn_skipped
) -> list[Path]:
    """The files of a folder and its subfolders in order, linked ones too, without hidden ones.

    skipped: Is given the path, the cause and the remedy for each thing that cannot be read.
    """

    def unlisted(error: OSError) -> None:
        cause = f"this folder cannot be read, and is left out: {error.strerror}."
        skipped(Path(error.filename), cause, "Check its permissions.")

    files, seen = [], set(folder.resolve().parents)
    for root, subfolders, names in os.walk(folder, onerror=unlisted, followlinks=True):
        if (real := Path(root).resolve()) in seen:
            cause = f"this leads to {real}, which is not read a second time."
            skipped(Path(root), cause, "Remove the link.")
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(_HIDDEN))
        for path in (Path(root, name) for name in names if not name.startswith(_HIDDEN)):
            if os.access(path, os.F_OK) and path.is_file():
                files.append(path)
            else:
                cause = "this is no file that can be opened, and is left out."
                skipped(path, cause, "Mend the link or the permissions.")
    return sorted(files)


def input_files(path: Path) -> Iterator[Path]:
    """Every file that reading `path` may open, through linked folders too."""
    yield path
    if path.is_file() and (annotations := sibling(path, ".ann")):
        yield from filter(None, [annotations, sibling(path, ".txt")])
    seen = set()
    for folder, subfolders, names in os.walk(path, followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            subfolders.clear()
        seen.add(real)
        yield from (Path(folder, name) for name in names)
