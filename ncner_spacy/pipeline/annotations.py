"""Write entities to a Doc: exactly to `doc._.ncner`, and by tokens to its spans and ents."""

from itertools import pairwise

from spacy.tokens import Doc

from ..core.extension import Row, store_rows
from ..core.span_groups import first_come, realign, write_group
from .settings import Settings


def annotate(doc: Doc, rows: list[Row], settings: Settings) -> None:
    key = settings.spans_key
    store_rows(doc, rows, key)
    if settings.alignment == "split":
        split_tokens(doc, {edge for row in rows for edge in row[:2]})
    spans = write_group(doc, rows, key, "strict" if settings.alignment == "strict" else "expand")
    scores = doc.spans[key].attrs["scores"]

    # Of nested spans the outer one is the flat entity. Otherwise only expanding makes overlaps.
    def rank(index: int) -> tuple[int, float]:
        return -len(spans[index]) * bool(settings.nested), -scores[index]

    ours = [spans[index] for index in sorted(range(len(spans)), key=rank)]
    theirs = [] if settings.existing == "clear" else list(doc.ents)
    doc.set_ents(first_come(theirs + ours if settings.existing == "keep" else ours + theirs))


def split_tokens(doc: Doc, edges: set[int]) -> None:
    """Cut each token that has one of these character offsets inside it."""
    splits = []
    for token in doc:
        cuts = [cut for cut in range(1, len(token)) if token.idx + cut in edges]
        if cuts:
            splits.append((token, [token.text[a:b] for a, b in pairwise([0, *cuts, len(token)])]))
    if not splits:
        return
    with doc.retokenize() as retokenizer:
        for token, pieces in splits:
            last = (token, len(pieces) - 1)
            heads = [last] * (len(pieces) - 1) + [last if token.head == token else token.head]
            deps = ["dep" if token.dep else ""] * (len(pieces) - 1) + [token.dep_]
            retokenizer.split(token, pieces, heads=heads, attrs={"DEP": deps})
    for group in doc.spans.values():
        realign(group)
