"""Show how far a long run has come."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def progress_bar(
    items: Iterable[_Item], total: int | None = None, *, shown: bool = True
) -> Iterator[_Item]:
    """The items, counted on stderr: every second on a terminal, and every 30 in a log."""
    from tqdm import tqdm

    interval = 1 if sys.stderr.isatty() else 30
    with tqdm(
        items, total=total, unit=" texts", delay=interval, mininterval=interval, disable=not shown
    ) as bar:
        yield from bar
