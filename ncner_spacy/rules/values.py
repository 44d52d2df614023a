"""The dates and numbers of a text, however its words are spaced."""

import re

from ..core.han import HAN
from .amounts import find_measures, find_numbers
from .dates import find_dates
from .numerals import without_cheque_forms
from .plain_text import ScoredSpan, find_in_turn

VALUE_LABELS = ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "ORDINAL", "CARDINAL")

# Recognisers put a space between words or characters: 下 周 三 下午 三 点.
_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")


def find_values(text: str) -> list[ScoredSpan]:
    """The spans of VALUE_LABELS in a plain text, which do not overlap."""
    spaces = {match.start() for match in _SPACE_IN_CHINESE.finditer(text)}
    places = [place for place in range(len(text)) if place not in spaces]
    joined = without_cheque_forms(_SPACE_IN_CHINESE.sub("", text))
    # Units come first: 三点五亿元 has no three o'clock.
    found = find_in_turn(joined, (find_measures, find_dates, find_numbers))
    return [span._replace(start=places[span.start], end=places[span.end - 1] + 1) for span in found]
