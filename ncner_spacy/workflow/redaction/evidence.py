"""All that speaks for masking some part of a text: the model, the patterns and the cues."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ...rules.addresses import ADDRESS, PLACE_LABELS
from ...rules.cues.edges import bare_name, is_word, whole_address
from ...rules.cues.people import PERSON, find_cued_people
from ...rules.cues.places import find_cued_addresses
from ...rules.identifiers import IDENTIFIER_LABELS
from ...rules.merging import RULE_LABELS, with_rules
from ...rules.plain_text import ScoredSpan, hide, plain_text
from ..batches import batched
from .model_spans import ModelSpans

_PIECE, _OVERLAP = 20_000, 200
_SURE = 0.5
# A doubtful place is still a place to start an address from.
_PLACE = 0.2
_PLACES = ("GPE", "LOC", "FAC")
_CONTACTS = ("PHONE", "ID_NUMBER", ADDRESS)


def gather(
    model: ModelSpans, texts: Sequence[str], labels: Collection[str]
) -> list[list[ScoredSpan]]:
    """For each text, the spans of these labels. Any may overlap another, or be faint."""
    found: list[list[ScoredSpan]] = [[] for _ in texts]
    cut = (
        (i, start, text[start:end]) for i, text in enumerate(texts) for start, end in _pieces(text)
    )
    rule_labels = [label for label in labels if label in RULE_LABELS]
    for batch in batched(cut, lambda piece: len(piece[2])):
        guesses = model([text for *_, text in batch])
        for (index, offset, text), own in zip(batch, guesses, strict=True):
            found[index] += (
                ScoredSpan(start + offset, end + offset, label, score)
                for start, end, label, score in _with_rules_and_cues(text, own, rule_labels)
                if label in labels
            )
    return found


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Ranges that cover a text. Where no line or sentence ends near a cut, two overlap."""
    start = 0
    while len(text) - start > _PIECE:
        limit = start + _PIECE
        cut = text.rfind("\n", limit - _PIECE // 2, limit) + 1
        cut = cut or text.rfind("。", limit - _PIECE // 2, limit) + 1
        yield start, cut or limit
        start = cut or limit - _OVERLAP
    if start < len(text):
        yield start, len(text)


def _with_rules_and_cues(
    text: str, guesses: Sequence[ScoredSpan], rule_labels: Collection[str]
) -> list[ScoredSpan]:
    plain = plain_text(text)
    guesses = [g for g in guesses if g.label != PERSON or not is_word(plain, g)]
    guesses = [bare_name(plain, g) if g.label == PERSON else g for g in guesses]
    names = _likeliest(guesses)
    wanted = dict.fromkeys([ADDRESS, *IDENTIFIER_LABELS, *rule_labels], 0.0)
    # Without a name weight, a row that scores 1 would count as forced.
    _, rows = with_rules(text, [(*name, 0.5) for name in names], wanted)
    ruled = [ScoredSpan(*row[:3], row[3] or 0.0) for row in rows]
    numbers = [s for s in ruled if s.label in IDENTIFIER_LABELS and s.score >= _SURE]
    plain = hide(plain, (span[:2] for span in numbers))

    sure = [span for span in (*names, *ruled) if span.score >= _SURE]
    things = [span for span in sure if span.label in PLACE_LABELS]
    contacts = [span for span in sure if span.label in _CONTACTS]
    people = [span for span in guesses if span.label == PERSON]
    cued = [bare_name(plain, s) for s in find_cued_people(plain, people, things, contacts)]

    in_things = {at for thing in things for at in range(thing.start, thing.end)}
    beside = [s for s in (*sure, *cued) if s.label == PERSON and s.start not in in_things]
    plain = hide(plain, (span[:2] for span in beside))
    beside += (span for span in numbers if span.label == "PHONE")
    cued += find_cued_addresses(plain, beside, [s for s in names if s.label in _PLACES])
    return [whole_address(plain, s) if s.label == ADDRESS else s for s in (*guesses, *ruled, *cued)]


def _likeliest(guesses: Iterable[ScoredSpan]) -> list[ScoredSpan]:
    """Spans in text order, of which only an address holds others."""
    taken: dict[bool, set[int]] = {True: set(), False: set()}
    kept = []
    for span in sorted(guesses, key=lambda span: (-span.score, span.start - span.end)):
        places, own = range(span.start, span.end), taken[span.label == ADDRESS]
        if span.score >= _PLACE and own.isdisjoint(places):
            own.update(places)
            kept.append(span)
    return sorted(kept, key=lambda span: (span.start, -span.end))
