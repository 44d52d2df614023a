"""Split a corpus into parts that share no text."""

import math
import random
import unicodedata
from collections.abc import Iterable, Sequence

from ..core.errors import InputError
from ..core.records import Record


def text_key(text: str) -> str:
    """What two texts share if they differ only in width, case and white space."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def split_corpus(
    records: Iterable[Record], shares: Sequence[float] = (0.8, 0.1, 0.1), *, seed: int = 0
) -> list[list[Record]]:
    """Split records at random, such that the copies of a text stay together.

    shares: Relative sizes, so (9, 1) and (0.9, 0.1) are the same. No share above 0 is left empty.
    seed: The same records and seed give the same parts.
    Returns a list of records for each share, each in the corpus's order.
    """
    if not all(0 <= share < math.inf for share in shares) or not 0 < sum(shares) < math.inf:
        raise InputError(
            f"the shares {list(shares)} cannot split a corpus.", remedy="Use, say, 80,10,10."
        )
    records = list(records)
    groups: dict[str, list[int]] = {}
    for index, record in enumerate(records):
        groups.setdefault(text_key(record.text), []).append(index)
    wanted = {
        part: share / sum(shares) * len(records) for part, share in enumerate(shares) if share
    }
    if len(groups) < len(wanted):
        cause = f"{len(groups)} distinct texts are too few for {len(wanted)} parts."
        remedy = "Add more texts."
        raise InputError(cause, records[0].path if records else None, remedy=remedy)
    order = [groups[key] for key in sorted(groups)]
    random.Random(seed).shuffle(order)
    # Large groups go first, each to a part that has room, so that single texts can even things out.
    order.sort(key=lambda group: -len(group))
    chance = random.Random(seed)
    parts: list[list[int]] = [[] for _ in shares]
    for done, group in enumerate(order):
        room = {part: size - len(parts[part]) for part, size in wanted.items()}
        empty = [part for part in wanted if not parts[part]]
        fitting = [part for part in room if room[part] >= len(group)]
        if len(empty) == len(order) - done:
            part = max(empty, key=room.__getitem__)
        elif fitting:
            [part] = chance.choices(fitting, [room[part] for part in fitting])
        else:
            part = max(room, key=room.__getitem__)
        parts[part] += group
    return [[records[index] for index in sorted(part)] for part in parts]
