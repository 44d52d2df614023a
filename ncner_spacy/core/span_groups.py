"""`doc.spans["ncner"]`: a group that remembers what was written to it, and follows its tokens."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from .extension import OFFSETS, AnyRow
from .records import Entity

# How spaCy saves a span: id, kb_id, label, first token, end token, first and end character.
_SAVED_SPAN = struct.Struct(">QQQllll")


class FollowingGroup(SpanGroup):
    """spaCy's retokeniser leaves a group at the old token numbers. This one moves when read."""

    def __init__(self, doc: Doc, **contents: Any) -> None:
        super().__init__(doc, **contents)
        self._tokens = len(doc)

    def __getitem__(self, index: int) -> Span:
        self._follow()
        return super().__getitem__(index)

    def to_bytes(self) -> bytes:
        self._follow()
        return super().to_bytes()

    def _follow(self) -> None:
        if self._tokens != len(self.doc):
            self._tokens = len(self.doc)
            realign(self)


def realign(group: SpanGroup) -> None:
    """Put each span on the tokens that now hold its characters."""
    for index, (span_id, kb_id, label, _, _, start, end) in enumerate(_saved_spans(group)):
        span = group.doc.char_span(start, end, label, kb_id, None, "expand", span_id)
        if span is not None:
            group[index] = span  # type: ignore[index]  # missing from spaCy's stubs


def _saved_spans(group: SpanGroup) -> Iterator[tuple[int, ...]]:
    """The only way to a span whose old tokens lie past the Doc's end."""
    saved: Any = srsly.msgpack_loads(group.to_bytes())
    return map(_SAVED_SPAN.unpack, saved["spans"])


def group_entities(group: SpanGroup) -> list[Entity]:
    """What the group holds now, whatever has become of the tokens."""
    try:
        return [Entity(span.start_char, span.end_char, span.label_) for span in group]
    except IndexError:
        strings = group.doc.vocab.strings
        return [Entity(span[5], span[6], strings[span[2]]) for span in _saved_spans(group)]


def written_rows(group: SpanGroup) -> list[AnyRow]:
    """What the group held at first where it remembers that, and otherwise what it holds now."""
    spans = group.attrs[OFFSETS] if OFFSETS in group.attrs else group_entities(group)
    scores, weights = (
        values if len(values) == len(spans) else [None] * len(spans)
        for values in (group.attrs.get("scores", ()), group.attrs.get("name_weights", ()))
    )
    return [
        (start, end, label, score, weight)
        for (start, end, label), score, weight in zip(spans, scores, weights, strict=True)
    ]


def write_group(
    doc: Doc, rows: Sequence[AnyRow], key: str, mode: Literal["expand", "strict"] = "expand"
) -> list[Span]:
    """Set `doc.spans[key]`, and return its spans. `strict` leaves out a row that cuts a token."""
    placed = [(doc.char_span(*row[:3], alignment_mode=mode), row) for row in rows]
    spans = [span for span, _ in placed if span is not None]
    kept = [row for span, row in placed if span is not None]
    attrs = {
        "scores": [row[3] for row in kept],
        "name_weights": [row[4] for row in kept],
        OFFSETS: [row[:3] for row in kept],
    }
    doc.spans[key] = FollowingGroup(doc, name=key, spans=spans, attrs=attrs)
    return spans


def first_come(spans: Iterable[Span]) -> list[Span]:
    """Each span that overlaps none of those kept before it."""
    taken: set[int] = set()
    kept = []
    for span in spans:
        tokens = range(span.start, span.end)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            kept.append(span)
    return kept
