"""What is written in the place of a detail."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from ...rules.cues.people import PERSON
from .mentions import name_parts, spelling

Mask = Literal["pseudonym", "label", "stars"]
#: A mask of an earlier run. It is not masked again, and its number is not given again.
MASK = re.compile(r"\[([A-Z][A-Z_]*[A-Z])(?:_([0-9]{1,9}))?\]")


class Pseudonyms:
    """Numbers the details of one text, or of one row, in the order in which they come."""

    def __init__(self, texts: Iterable[str], people: Sequence[str]) -> None:
        """`people` are all the names that will be asked for, as plain text."""
        self._numbers: dict[tuple[str, str], int] = {}
        self._last: Counter[str] = Counter()
        for text in texts:
            for label, number in MASK.findall(text):
                self._last[label] = max(self._last[label], int(number or 0))
        owners = defaultdict(set)
        for name in set(map(spelling, people)):
            for part in name_parts(name):
                owners[part].add(name)
        #: The 高 of 高先生 is 高峰, where the text has no other 高.
        self._full = {part: next(iter(names)) for part, names in owners.items() if len(names) == 1}

    def __call__(self, label: str, plain: str) -> str:
        if label == PERSON:
            value = self._full.get(spelling(plain), spelling(plain))
        else:
            value = re.sub(r"[\s()（）-]", "", plain)
            value = re.sub(r"^\+?0{0,2}86(?=1[0-9]{10}$)", "", value)
        if (label, value) not in self._numbers:
            self._last[label] += 1
            self._numbers[label, value] = self._last[label]
        return f"[{label}_{self._numbers[label, value]}]"
