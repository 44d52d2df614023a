"""The components `ncner_rules` and `ncner_sentences`, which have no weights."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy
from spacy.attrs import DEP, ENT_IOB, IDX, SENT_START
from spacy.tokens import Doc, Span

from ..core.errors import InputError
from ..core.extension import place_of, read_rows, register_extension, store_rows, text_order
from ..core.labels import check_label_map, rename_rows
from ..core.span_groups import first_come, write_group
from ..rules.merging import RULE_LABELS, with_rules
from ..rules.sentences import sentence_starts
from .annotations import split_tokens
from .settings import DEFAULT_THRESHOLD, Threshold, label_thresholds


class RuleRecognizer:
    """Adds dates, amounts, identifiers and whole addresses to the names of `ncner`.

    Public are `threshold` and `labels`.
    """

    def __init__(
        self,
        *,
        labels: Sequence[str] | None,
        threshold: Threshold,
        label_map: Mapping[str, str],
        alignment: str,
        spans_key: str,
    ) -> None:
        self.labels = RULE_LABELS if labels is None else tuple(labels)
        if unknown := [label for label in self.labels if label not in RULE_LABELS]:
            raise InputError(f"No rule finds {unknown[0]}. There are {', '.join(RULE_LABELS)}.")
        if alignment not in ("expand", "strict", "split"):
            raise InputError(f"alignment must be one of expand, strict, split, not {alignment!r}.")
        self.threshold = DEFAULT_THRESHOLD if threshold == {} else threshold
        label_thresholds(self.threshold, self.labels)
        check_label_map(label_map, self.labels)
        self.label_map = dict(label_map)
        self._alignment = alignment
        self._key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        """Add to the Doc's `ents`, `spans` and extension. Other components' entities stay."""
        key = self._key
        register_extension(key)
        before = read_rows(doc, key)
        least = dict(zip(self.labels, label_thresholds(self.threshold, self.labels), strict=True))
        names, found = with_rules(doc.text, before, least)
        found = rename_rows(found, self.label_map)
        if names == before and not found and key in doc.spans:
            return doc
        if self._alignment == "split":
            split_tokens(doc, {edge for row in (*names, *found) for edge in row[:2]})
        own = {place_of(doc, row) for row in before}
        theirs = [ent for ent in doc.ents if (ent.start, ent.end, ent.label_) not in own]
        # Where an address is no longer than its one part, it comes first.
        rows = sorted([*found, *names], key=text_order)
        store_rows(doc, rows, key)
        mode: Literal["expand", "strict"] = "strict" if self._alignment == "strict" else "expand"
        ours: list[Span] = sorted(write_group(doc, rows, key, mode), key=len, reverse=True)
        doc.set_ents(first_come([*theirs, *ours]))
        return doc


def mark_sentences(doc: Doc) -> Doc:
    """Set `doc.sents`, and cut no entity. A Doc that has its sentences already keeps them."""
    offsets, inside, given, parsed = doc.to_array([IDX, ENT_IOB, SENT_START, DEP]).astype(int).T
    if given.all() or parsed.any():
        return doc
    marks = numpy.full(len(doc), -1)
    starts = offsets.searchsorted(sentence_starts(doc.text))
    marks[starts[starts < len(doc)]] = 1
    marks[inside == 1] = -1
    marks[0] = 1
    column: Any = numpy.where(given, given, marks).astype(numpy.uint64)[:, None]
    doc.from_array([SENT_START], column)
    return doc
