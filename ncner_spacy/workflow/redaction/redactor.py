"""Decide what to mask in a text, or in the cells of one row together."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from ...core.errors import InputError, quote
from ...files.editing.cells import Cell, Edit, Item, edited
from ...files.findings import warn
from ...rules.cues.headings import cell_values, column_label
from ...rules.cues.people import PERSON
from ...rules.plain_text import HIDDEN, ScoredSpan, hide, plain_text
from ..batches import batched
from .evidence import gather
from .masks import MASK, Mask, Pseudonyms
from .mentions import Known, name_parts
from .model_spans import ModelSpans
from .policy import DEFAULT_LABELS, Policy
from .redaction_result import MaskedSpan, Redaction
from .union import Stretch, united

#: From this score on, a name is masked wherever else it stands. One with a surname needs no more
#: than to be masked.
_VOUCHES = 0.3
# A longer string that repeats itself would match at each of its characters.
_LONGEST_REPEATED = 100
#: A span is a near miss down to this share of its threshold.
_NEAR = 0.2


class Redactor:
    def __init__(self, model: ModelSpans, policy: Policy, mask: Mask) -> None:
        if mask not in get_args(Mask):
            raise InputError(f"{quote(mask)} is no mask.", remedy="Use pseudonym, label or stars.")
        if PERSON in policy.thresholds and PERSON not in model.labels:
            warn("This pipeline finds no people, so only those that the wording shows are masked.")
        self._model, self._policy, self._mask = model, policy, mask
        self.thresholds = policy.thresholds

    def __call__(self, items: Iterable[Item]) -> Iterator[tuple[Item, list[Redaction]]]:
        """Each item with a result for each of its cells, which share names and pseudonyms."""
        for batch in batched(items, lambda item: sum(len(cell.text) for cell in item.cells)):
            texts = [cell.text for item in batch for cell in item.cells]
            found = iter(gather(self._model, texts, self.thresholds))
            for item in batch:
                yield item, self._redact(item, [next(found) for _ in item.cells])

    def _redact(self, item: Item, found: Sequence[list[ScoredSpan]]) -> list[Redaction]:
        texts = [cell.text for cell in item.cells]
        plains = [_readable(text) for text in texts]
        found = [
            self._allowed(
                plain, [*spans, *_values(cell, plain), *map(ScoredSpan._make, cell.given)]
            )
            for cell, plain, spans in zip(item.cells, plains, found, strict=True)
        ]
        known = Known([*self._vouching(plains, found), *_values_beside(item)])
        decided = [self._decide(*pair, known) for pair in zip(plains, found, strict=True)]
        people = [
            plain[stretch.core.start : stretch.core.end]
            for plain, (masked, _) in zip(plains, decided, strict=True)
            for stretch in masked
            if stretch.core.label == PERSON
        ]
        pseudonyms = Pseudonyms(texts, people)
        return [
            self._result(text, plain, *stretches, pseudonyms)
            for text, plain, stretches in zip(texts, plains, decided, strict=True)
        ]

    def _decide(
        self, plain: str, spans: list[ScoredSpan], known: Known
    ) -> tuple[list[Stretch], list[Stretch]]:
        """The masks, and the near misses that touch none of them."""
        spans = spans + self._allowed(plain, known.mentions(plain))
        masked = united(plain, [*filter(self._passes, spans), *self._policy.forced.mentions(plain)])
        close = [s for s in spans if _NEAR <= s.score / self.thresholds[s.label] < 1]
        rest = hide(plain, ((s.start, s.end) for s in masked)) if close else plain
        return masked, united(rest, (s for s in close if HIDDEN not in rest[s.start : s.end]))

    def _allowed(self, plain: str, spans: Iterable[ScoredSpan]) -> list[ScoredSpan]:
        return [
            span
            for span in spans
            if span.label in self.thresholds
            and plain[span.start : span.end] not in self._policy.forbidden
            and HIDDEN not in (plain[span.start], plain[span.end - 1])
        ]

    def _passes(self, span: ScoredSpan) -> bool:
        return span.score >= self.thresholds[span.label]

    def _vouching(
        self, plains: Sequence[str], found: Sequence[list[ScoredSpan]]
    ) -> Iterator[tuple[str, str, float]]:
        """The likeliest reading of each place that is sure enough to be looked for again."""
        for plain, spans in zip(plains, found, strict=True):
            for stretch in united(plain, filter(self._passes, spans)):
                start, end, label, score = stretch.core
                if score < _VOUCHES and not (label == PERSON and name_parts(plain[start:end])):
                    continue
                shortest = 2 if label == PERSON or label not in DEFAULT_LABELS else 5
                if shortest <= end - start <= _LONGEST_REPEATED:
                    yield plain[start:end], label, score

    def _result(
        self, text: str, plain: str, masked: list[Stretch], near: list[Stretch], names: Pseudonyms
    ) -> Redaction:
        def span(stretch: Stretch, mask: str) -> MaskedSpan:
            start, end, core = stretch.start, stretch.end, stretch.core
            return MaskedSpan(start, end, core.label, text[start:end], core.score, mask)

        def mask(stretch: Stretch) -> str:
            start, end, label, _ = stretch.core
            if self._mask == "stars":
                return "*" * (stretch.end - stretch.start)
            return f"[{label}]" if self._mask == "label" else names(label, plain[start:end])

        spans = tuple(span(stretch, mask(stretch)) for stretch in masked)
        return Redaction(edited(text, edits_of(spans)), spans, tuple(span(s, "") for s in near))


def edits_of(spans: Iterable[MaskedSpan]) -> list[Edit]:
    return [Edit(span.start, span.end, span.mask) for span in spans]


def _readable(text: str) -> str:
    """Plain text, in which the masks of an earlier run are hidden."""
    plain, masks = plain_text(text), [mask.span() for mask in MASK.finditer(text)]
    return hide(plain, masks) if masks else plain


def _values(cell: Cell, plain: str) -> list[ScoredSpan]:
    """What a cell holds, by the name of its column."""
    label = column_label(cell.column)
    return cell_values(plain, label) if label else []


def _values_beside(item: Item) -> Iterator[tuple[str, str, float]]:
    for cell in item.beside:
        plain = _readable(cell.text)
        for start, end, label, score in _values(cell, plain):
            if end - start > 1:
                yield plain[start:end], label, score
