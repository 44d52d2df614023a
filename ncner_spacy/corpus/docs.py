"""Records to spaCy Docs."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ..core.doc_records import EXTRA_SLOT
from ..core.errors import InputError, quote
from ..core.extension import DEFAULT_KEY, OFFSETS
from ..core.han import is_chinese, mostly_chinese
from ..core.records import Entity, Record, flatten

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def guess_language(records: Iterable[Record]) -> str:
    """Return `zh` where the records' texts are mostly Chinese, and otherwise `en`."""
    return "zh" if mostly_chinese(record.text for record in records) else "en"


def to_docs(
    records: Iterable[Record], nlp: "Language | None" = None, lang: str | None = None
) -> Iterator["Doc"]:
    """Yield a reference Doc for each record, with a token boundary at each edge of an entity.

    nlp: Gives the vocabulary, and the tokens of text that is not Chinese and has none of its own.
        Chinese has a token for each character.
    lang: The language of a blank pipeline to use instead. Without either, it is guessed.
    All entities are in `doc.spans["ncner"]`, and the longest of those that overlap in `doc.ents`.
    """
    import spacy

    if nlp is None:
        if lang is None:
            records = list(records)
            lang = guess_language(records)
        try:
            nlp = spacy.blank(lang)
        except (ImportError, ValueError) as error:
            fix = "Use a code such as zh or en, and install what its tokeniser needs."
            raise InputError(f"spaCy cannot load the language {lang!r}.", remedy=fix) from error
    by_character = (lang or nlp.lang) == "zh"
    for record in records:
        check_spans(record)
        text = record.text
        if by_character or is_chinese(text):
            yield _make_doc(nlp.vocab, record, range(len(text) + 1))
        else:
            tokens = record.tokens or [(t.idx, t.idx + len(t)) for t in nlp.tokenizer(text)]
            ranges = (*tokens, *(record.spans or ()), *record.unknown)
            edges = {edge for span in ranges for edge in span[:2]}
            yield _make_doc(nlp.vocab, record, sorted(edges | {0, len(text)}))


def check_spans(record: Record) -> None:
    for start, end, label in record.spans or ():
        if not 0 <= start < end <= len(record.text) or not label:
            cause = f"the span [{start}, {end}) {quote(label)} does not fit {quote(record.text)}."
            raise InputError(
                cause, record.path, record.line, remedy="Fix its offsets or its label."
            )


def _make_doc(vocab: "Vocab", record: Record, cuts: Sequence[int]) -> "Doc":
    from spacy.tokens import Doc, Span

    from ..core.span_groups import FollowingGroup

    words, spaces, starts, ends = _cut(record, cuts)
    doc = Doc(vocab, words=words, spaces=spaces)
    if record.id is not None:
        doc.user_data["id"] = record.id
    if record.extra or record.span_extra:
        # As JSON, since a DocBin would turn lists into tuples.
        saved = [dict(record.extra), list(record.span_extra.items())]
        doc.user_data[EXTRA_SLOT] = json.dumps(saved)
    if record.spans is None:
        return doc
    spans = {
        e: Span(doc, starts[e.start], ends[e.end], e.label, kb_id=_kb_id(record, e))
        for e in record.spans
    }
    attrs = {OFFSETS: [tuple(entity) for entity in spans]}
    members = list(spans.values())
    doc.spans[DEFAULT_KEY] = FollowingGroup(doc, name=DEFAULT_KEY, spans=members, attrs=attrs)
    missing = []
    if record.unknown:
        unknown = {place for start, end in record.unknown for place in range(start, end)}
        unknown -= {place for start, end, _ in spans for place in range(start, end)}
        missing = [doc[token.i : token.i + 1] for token in doc if token.idx in unknown]
    doc.set_ents([spans[entity] for entity in flatten(spans)], missing=missing, default="outside")
    return doc


def _kb_id(record: Record, entity: Entity) -> str:
    kb_id = record.span_extra.get(entity, {}).get("kb_id")
    return kb_id if isinstance(kb_id, str) else ""


def _cut(
    record: Record, cuts: Sequence[int]
) -> tuple[list[str], list[bool], dict[int, int] | range, dict[int, int] | range]:
    """Words, their trailing spaces, and the token boundary at each word's start and end."""
    text = record.text
    if len(cuts) == len(text) + 1 and " " not in text:
        return list(text), [False] * len(text), range(len(cuts)), range(len(cuts))
    # A space is a token only where spaCy needs that, or where an entity has it at an edge.
    edges = {place for span in record.spans or () for place in (span.start, span.end - 1)}
    words: list[str] = []
    spaces: list[bool] = []
    starts, ends = {}, {}
    for start, end in pairwise(cuts):
        if text[start:end] == " " and words and not spaces[-1] and start not in edges:
            spaces[-1] = True
            continue
        starts[start], ends[end] = len(words), len(words) + 1
        words.append(text[start:end])
        spaces.append(False)
    return words, spaces, starts, ends
