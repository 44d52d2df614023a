"""The setting `consistent`: give a name that was surely found once its other mentions.

The network is asked again about each mention that it passed over. Its context head has not read the
mention, so it can tell 成功曾口头承诺, where a person would fit, from 调解成功. A person whom a
form's field names is sure too.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..core.extension import Row, text_order
from ..core.folding import fold
from ..core.labels import synonym
from ..network.passages import Passage
from ..rules.cues.people import PERSON, named_in_fields
from ..rules.plain_text import plain_text
from .doc_units import DocUnits
from .fast_path import Predictor
from .listed_names import NameLists

#: The least score at which a name vouches for its other mentions.
SURE = 0.8
# A logistic model of whether a mention is the name: see scripts/full/repeated_names.py. It is set
# stricter than that script's fit, since an ordinary word that is marked looks worse than a miss.
_CONTEXT_WEIGHT, _COMBINED_WEIGHT, _BIAS = 0.3, 1.0, 5.0
# A longer string is less often an ordinary word, or the halves of two.
_LONG_NAME_BONUS = 2.0


def with_other_mentions(
    found: Sequence[list[Row]],
    docs_units: Sequence[DocUnits],
    passages: Sequence[Passage],
    predictor: Predictor,
    *,
    thresholds: dict[str, float],
    holders: Sequence[str],
) -> list[list[Row]]:
    """Each text's entities, with the further mentions that reach their label's threshold.

    `thresholds` has the model's labels in their order. Spans of `holders` may hold a mention.
    """
    person = synonym(PERSON, thresholds)
    missed = [
        list(_missed_mentions(rows, units, holders, person))
        for rows, units in zip(found, docs_units, strict=True)
    ]
    added: list[list[Row]] = [[] for _ in found]
    for doc, row in _scored(missed, docs_units, passages, predictor, list(thresholds)):
        if row[3] >= thresholds[row[2]]:
            added[doc].append(row)
    return [_joined(rows, new) if new else rows for rows, new in zip(found, added, strict=True)]


def _missed_mentions(
    rows: Sequence[Row], doc_units: DocUnits, holders: Sequence[str], person: str | None
) -> Iterator[Row]:
    """Where a sure name stands again, with the name's label and its best score."""
    sure = [row for row in rows if row[3] >= SURE and row[1] - row[0] > 1]
    if person:
        named = named_in_fields(plain_text(doc_units.text))
        sure += [(span.start, span.end, person, span.score, None) for span in named]
    text = fold(doc_units.text) if sure else ""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    best: dict[str, float] = defaultdict(float)
    for start, end, label, score, _ in sure:
        votes[text[start:end]][label] += 1
        best[text[start:end]] = max(best[text[start:end]], score)
    names = defaultdict(list)
    for name, labels in votes.items():
        names[labels.most_common(1)[0][0]].append(name)
    over = defaultdict(list)
    for row in rows if sure else ():
        for place in range(row[0], row[1]):
            over[place].append(row)
    for start, end, label, *_ in NameLists(names, []).matches(text, doc_units):
        rivals = {row for place in range(start, end) for row in over.get(place, ())}
        if all(_makes_room(row, start, end, label, holders) for row in rivals):
            yield start, end, label, best[text[start:end]], None


def _makes_room(row: Row, start: int, end: int, label: str, holders: Sequence[str]) -> bool:
    if row[4] is None and row[3] == 1:  # forced
        return False
    if row[:2] == (start, end):  # 向阳 as an unsure place
        return row[2] != label and row[3] < SURE
    if start <= row[0] and row[1] <= end:  # 丹丹 of 单丹丹
        return True
    return row[2] in holders and row[2] != label and row[0] <= start and end <= row[1]


def _scored(
    missed: Sequence[list[Row]],
    docs_units: Sequence[DocUnits],
    passages: Sequence[Passage],
    predictor: Predictor,
    labels: list[str],
) -> Iterator[tuple[int, Row]]:
    by_doc = defaultdict(list)
    for passage in passages:
        if passage.doc is not None and missed[passage.doc]:
            by_doc[passage.doc].append(passage)
    rows: dict[Passage, list[Row]] = defaultdict(list)
    asked: dict[Passage, list[tuple[int, int]]] = defaultdict(list)
    for doc, own in by_doc.items():
        firsts = [passage.offset + (passage.owned or (0,))[0] for passage in own]
        for row in missed[doc]:
            start, end = docs_units[doc].to_units(row[0], row[1])
            passage = own[max(bisect_right(firsts, start) - 1, 0)]
            if passage.offset <= start and end <= passage.offset + len(passage.units):
                rows[passage].append(row)
                asked[passage].append((start - passage.offset, end - passage.offset))
    for group, chances in predictor.predict(list(asked), asked) if asked else ():
        combined = chances.combined.tolist()
        context = combined if chances.context is None else chances.context.tolist()
        for line, passage in enumerate(group.passages):
            assert passage.doc is not None
            first = chances.of_row(line).start
            for span, (start, end, label, sure, _) in enumerate(rows[passage], first):
                index = labels.index(label) + 1
                chance = same_name(context[span][index], combined[span][index], end - start)
                weight = None if chances.gate is None else float(chances.gate[span])
                score = min(round(sure * chance, 4), 0.9999)
                yield passage.doc, (start, end, label, score, weight and round(weight, 4))


def same_name(context: float, combined: float, length: int) -> float:
    """The chance that a mention is the name, from what two heads give the name's label."""
    evidence = _CONTEXT_WEIGHT * log_odds(context) + _COMBINED_WEIGHT * log_odds(combined) + _BIAS
    return 1 / (1 + math.exp(-evidence - _LONG_NAME_BONUS * (length > 2)))


def log_odds(probability: float) -> float:
    """Bounded, so that no head has a veto."""
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))


def _joined(rows: Sequence[Row], mentions: Sequence[Row]) -> list[Row]:
    """Of mentions that overlap the longer stays, and it replaces the rows inside it."""
    owner: dict[int, Row] = {}
    for row in sorted(mentions, key=lambda row: (row[0] - row[1], -row[3], row[0])):
        if owner.keys().isdisjoint(range(row[0], row[1])):
            owner.update(dict.fromkeys(range(row[0], row[1]), row))
    kept = [row for row in rows if row[0] not in owner or row[1] > owner[row[0]][1]]
    return sorted({*kept, *owner.values()}, key=text_order)
