"""The files that belong to an input: those under a folder, and the other half of a pair."""

import os
from collections.abc import Iterator
from pathlib import Path


def sibling(path: Path, suffix: str) -> Path | None:
    """The file beside `path` that has this suffix in place of its own, where there is one."""
    candidates = (path.with_suffix(suffix), path.with_suffix(suffix.upper()))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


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
