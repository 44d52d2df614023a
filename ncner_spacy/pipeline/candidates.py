"""Every label that the network gives a span some chance of, before overlaps are settled."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ..core.extension import Row
from ..core.folding import fold
from .component import NameContextRecognizer
from .decoding import rounded


def candidate_rows(
    pipe: NameContextRecognizer, docs: Sequence[Doc], floor: float
) -> list[list[Row]]:
    """For each Doc, a row for each span and label whose probability reaches `floor`.

    The component's forced names are among them, and its forbidden ones are not.
    """
    docs_units = [pipe.units_of(doc) for doc in docs]
    passages = [p for index, units in enumerate(docs_units) for p in pipe.cut(units, index)]
    found: list[list[Row]] = [[] for _ in docs]
    for group, scores in pipe.runner(docs).predict(passages) if passages else ():
        shares = rounded(scores.combined.softmax(-1).cpu().numpy()[..., 1:])
        kept = scores.real.cpu().numpy()[..., None] & (shares >= floor)
        firsts, lasts = scores.first.tolist(), scores.last.tolist()
        for line, column, label in zip(*(axis.tolist() for axis in kept.nonzero()), strict=True):
            passage = group.passages[line]
            assert passage.doc is not None
            units = docs_units[passage.doc]
            start, end = units.to_chars(
                passage.offset + firsts[line][column], passage.offset + lasts[line][column] + 1
            )
            if not pipe.lists.forbids(units.text[start:end]):
                score = float(shares[line, column, label])
                found[passage.doc].append((start, end, pipe.labels[label], score, None))
    for rows, units in zip(found, docs_units, strict=True):
        rows += [(*row[:3], 1.0, None) for row in pipe.lists.matches(fold(units.text), units)]
    return found
