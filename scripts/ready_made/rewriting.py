"""Edit a passage and keep its spans true."""

from ncner_spacy.core.records import Entity
from ncner_spacy.network.passages import Passage


def inside_spans(passage: Passage) -> set[int]:
    return {place for span in passage.gold for place in range(span.start, span.end)}


def swap(passage: Passage, start: int, end: int, text: str) -> Passage:
    return rewrite(passage, {start: text, **dict.fromkeys(range(start + 1, end), "")})


def rewrite(
    passage: Passage, changes: dict[int, str], gaps: dict[int, str] | None = None
) -> Passage:
    """Put `changes` in the place of characters, and `gaps` before them. Spans follow, or go."""
    text, starts, ends = "", [], [0]
    for place, char in enumerate([*passage.units, ""]):
        text += (gaps or {}).get(place, "")
        starts.append(len(text))
        text += changes.get(place, char)
        ends.append(len(text))
    # An address that is cut down to one of its parts is that part.
    parts_last = sorted(passage.gold, key=lambda span: span.label != "ADDRESS")
    gold = {(starts[a], ends[b]): label for a, b, label in parts_last if starts[a] < ends[b]}
    return Passage(
        text,
        gold=tuple(Entity(*span, label) for span, label in sorted(gold.items())),
        ignored=tuple((starts[a], ends[b]) for a, b in passage.ignored if starts[a] < ends[b]),
    )
