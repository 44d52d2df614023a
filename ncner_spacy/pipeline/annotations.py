"""Write entities to a Doc: exactly to `doc._.ncner`, and by tokens to its spans and ents."""

from itertools import pairwise

from spacy.tokens import Doc, Span, SpanGroup

from ..core.extension import Row, store_rows
from .settings import Settings


def annotate(doc: Doc, rows: list[Row], settings: Settings) -> None:
    key = settings.spans_key
    store_rows(doc, rows, key)
    if settings.alignment == "split":
        _split_tokens(doc, {edge for row in rows for edge in row[:2]})
    mode = "strict" if settings.alignment == "strict" else "expand"
    spans, scores, weights = [], [], []
    for start, end, label, score, name_weight in rows:
        span = doc.char_span(start, end, label, alignment_mode=mode)
        if span is not None:
            spans.append(span)
            scores.append(score)
            weights.append(name_weight)
    attrs = {"scores": scores, "name_weights": weights}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)

    # Of nested spans the outer one is the flat entity. Otherwise only expanding makes overlaps.
    def rank(index: int) -> tuple[int, float]:
        return -len(spans[index]) * settings.nested, -scores[index]

    ours = [spans[index] for index in sorted(range(len(spans)), key=rank)]
    theirs = [] if settings.existing == "clear" else list(doc.ents)
    doc.set_ents(_first_come(theirs + ours if settings.existing == "keep" else ours + theirs))


def _first_come(spans: list[Span]) -> list[Span]:
    taken: set[int] = set()
    kept = []
    for span in spans:
        tokens = range(span.start, span.end)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            kept.append(span)
    return kept


def _split_tokens(doc: Doc, edges: set[int]) -> None:
    splits = []
    for token in doc:
        cuts = [cut for cut in range(1, len(token)) if token.idx + cut in edges]
        if cuts:
            splits.append((token, [token.text[a:b] for a, b in pairwise([0, *cuts, len(token)])]))
    if not splits:
        return
    # spaCy leaves span groups pointing at the old token numbers.
    groups = {
        key: [(s.start_char, s.end_char, s.label, s.kb_id, s.id) for s in group]
        for key, group in doc.spans.items()
    }
    with doc.retokenize() as retokenizer:
        for token, pieces in splits:
            last = (token, len(pieces) - 1)
            heads = [last] * (len(pieces) - 1) + [last if token.head == token else token.head]
            deps = ["dep" if token.dep else ""] * (len(pieces) - 1) + [token.dep_]
            retokenizer.split(token, pieces, heads=heads, attrs={"DEP": deps})
    for key, rows in groups.items():
        for index, (start, end, label, kb_id, span_id) in enumerate(rows):
            span = doc.char_span(start, end, label, kb_id, span_id=span_id)
            if span is not None:
                doc.spans[key][index] = span
