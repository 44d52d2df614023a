"""Ask an NC model what it makes of given spans."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy
from numpy import ndarray
from spacy.language import Language

from ..asr.correction.tagger_evidence import Opinion, Question
from ..core.errors import InputError
from ..network.passages import Passage
from ..network.span_network import SpanScores
from ..pipeline.component import find_component


class ModelJudge:
    """A `SpanJudge` on the first ncner component of a pipeline."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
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
        asked = list(by_text.values())
        passages = [
            Passage(self._pipe.units_of(self._nlp.make_doc(text)).units, number)
            for number, text in enumerate(by_text)
        ]
        spans = {
            passage: [(start, end) for _, start, end in of_text]
            for passage, of_text in zip(passages, asked, strict=True)
        }
        answers = {}
        for group, scores in self._pipe.runner([]).predict(passages, spans):
            chances = _Chances.of(scores)
            for row, passage in enumerate(group.passages):
                for column, question in enumerate(asked[passage.doc or 0]):
                    answers[question] = chances.opinion(row, column, self._pipe.labels)
        return [answers[question] for question in questions]


@dataclass(frozen=True)
class _Chances:
    """A batch's scores as probabilities, by (passages, spans). Class 0 is no entity."""

    first: ndarray
    last: ndarray
    finder: ndarray
    combined: ndarray
    name: ndarray
    context: ndarray
    #: How likely each span is to be found: 0 for padding.
    found: ndarray

    @classmethod
    def of(cls, scores: SpanScores) -> "_Chances":
        if scores.name is None or scores.context is None:
            raise InputError(
                "the pipeline is a plain span model, with no context head.",
                remedy="Use an NC model, such as zh_ncner.",
            )
        heads = (scores.combined, scores.name, scores.context)
        combined, name, context = (head.float().softmax(-1).cpu().numpy() for head in heads)
        finder = scores.finder.float().sigmoid().cpu().numpy()
        found = (1 - combined[..., 0]) * numpy.sqrt(finder) * scores.real.cpu().numpy()
        first, last = scores.first.cpu().numpy(), scores.last.cpu().numpy()
        return cls(first, last, finder, combined, name, context, found)

    def opinion(self, row: int, column: int, labels: Sequence[str]) -> Opinion:
        first, last = self.first[row, column], self.last[row, column]
        around = inside = across = 0.0
        for other in numpy.flatnonzero(self.found[row] > 0.01).tolist():
            low, high, chance = (
                self.first[row, other],
                self.last[row, other],
                self.found[row, other],
            )
            if (low, high) == (first, last) or high < first or last < low:
                continue
            if low <= first and last <= high:
                around = max(around, chance)
            elif first <= low and high <= last:
                inside = max(inside, chance)
            else:
                across = max(across, chance)
        by_label = self.context[row, column, 1:].astype(float) + 1e-9
        return Opinion(
            finder=float(self.finder[row, column]),
            combined=float(self.combined[row, column, 1:].sum()),
            name=float(self.name[row, column, 1:].sum()),
            context=float(by_label.sum()),
            labels=dict(zip(labels, (by_label / by_label.sum()).tolist(), strict=True)),
            around=float(around),
            inside=float(inside),
            across=float(across),
        )
