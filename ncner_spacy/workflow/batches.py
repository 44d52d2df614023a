"""Group a stream of texts, so that a batch is neither too many nor too long."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

BATCH_TEXTS = 512
_BATCH_CHARS = 50_000

_Item = TypeVar("_Item")


def batched(
    items: Iterable[_Item], length: Callable[[_Item], int], most: int = BATCH_TEXTS
) -> Iterator[list[_Item]]:
    """`length` gives an item's characters."""
    batch: list[_Item] = []
    chars = 0
    for item in items:
        batch.append(item)
        chars += length(item)
        if len(batch) >= most or chars >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch
