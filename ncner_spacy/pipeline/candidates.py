"""Every label that the network gives a span some chance of, before overlaps are settled."""

from collections.abc import Sequence

import numpy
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
    for group, chances in pipe.predictor(docs).predict(passages) if passages else ():
        shares = rounded(chances.combined[:, 1:])
        lines, firsts, lasts = (x.tolist() for x in (chances.row, chances.first, chances.last))
        for span, label in numpy.argwhere(shares >= floor).tolist():
            passage = group.passages[lines[span]]
            assert passage.doc is not None
            units = docs_units[passage.doc]
            start, end = units.to_chars(
                passage.offset + firsts[span], passage.offset + lasts[span] + 1
            )
            if not pipe.lists.forbids(units.text[start:end]):
                score = float(shares[span, label])
                found[passage.doc].append((start, end, pipe.labels[label], score, None))
    for rows, units in zip(found, docs_units, strict=True):
        rows += [(*row[:3], 1.0, None) for row in pipe.lists.matches(fold(units.text), units)]
    return found
