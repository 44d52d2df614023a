"""Ask an NC model what it makes of given spans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy
from spacy.language import Language

from ..asr.correction.tagger_evidence import Opinion, Question
from ..core.errors import InputError
from ..core.folding import fold, fold_cased
from ..network.chances import Chances
from ..network.passages import Passage
from ..pipeline.component import find_component


class ModelJudge:
    """A `SpanJudge` on the first ncner component of a pipeline."""

    def __init__(self, nlp: Language) -> None:
        _, self._pipe = find_component(nlp, "The pipeline")
        if self._pipe.settings.unit != "char":
            raise InputError(
                "the pipeline reads tokens, and a misheard name need not be made of whole ones.",
                remedy='Use one with unit = "char".',
            )

    def __call__(self, questions: Sequence[Question]) -> list[Opinion]:
        """Each distinct text is read once, with all of its spans."""
        by_text: defaultdict[str, list[Question]] = defaultdict(list)
        for question in dict.fromkeys(questions):
            by_text[question.text].append(question)
        asked, folded = list(by_text.values()), fold_cased if self._pipe.cfg["cased"] else fold
        passages = [Passage(folded(text), number) for number, text in enumerate(by_text)]
        spans = {
            passage: [(start, end) for _, start, end in of_text]
            for passage, of_text in zip(passages, asked, strict=True)
        }
        answers: dict[Question, Opinion] = {}
        for group, chances in self._pipe.predictor([]).predict(passages, spans):
            for row, passage in enumerate(group.passages):
                of_text = asked[passage.doc or 0]
                opinions = _opinions(chances, row, self._pipe.labels)
                answers.update(zip(of_text, opinions, strict=False))
        return [answers[question] for question in questions]


def _opinions(chances: Chances, row: int, labels: Sequence[str]) -> Iterator[Opinion]:
    """For each span of one passage, in turn."""
    own = chances.of_row(row)
    if own.start == own.stop:
        return
    if chances.name is None or chances.context is None:
        raise InputError(
            "the pipeline is a plain span model, with no context head.",
            remedy="Use an NC model, such as zh_ncner.",
        )
    edges = list(zip(chances.first[own].tolist(), chances.last[own].tolist(), strict=True))
    found = ((1 - chances.combined[own, 0]) * numpy.sqrt(chances.finder[own])).tolist()
    likely = [(*span, chance) for span, chance in zip(edges, found, strict=True) if chance > 0.01]
    for span, (first, last) in enumerate(edges, own.start):
        around = inside = across = 0.0
        for low, high, chance in likely:
            if (low, high) == (first, last) or high < first or last < low:
                continue
            if low <= first and last <= high:
                around = max(around, chance)
            elif first <= low and high <= last:
                inside = max(inside, chance)
            else:
                across = max(across, chance)
        by_label = [share + 1e-9 for share in chances.context[span, 1:].tolist()]
        context = sum(by_label)
        yield Opinion(
            finder=float(chances.finder[span]),
            combined=sum(chances.combined[span, 1:].tolist()),
            name=sum(chances.name[span, 1:].tolist()),
            context=context,
            labels={label: x / context for label, x in zip(labels, by_label, strict=True)},
            around=around,
            inside=inside,
            across=across,
        )
