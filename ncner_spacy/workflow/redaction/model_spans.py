"""What any pipeline has to say of some texts, down to its faintest guesses."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.doc_entities import shown_rows
from ...core.extension import AnyRow
from ...core.labels import synonym
from ...models.thresholds import ncner_pipes
from ...rules.cues.people import PERSON
from ...rules.plain_text import ScoredSpan

if TYPE_CHECKING:
    from spacy.language import Language

#: A guess under this score does not even help a cue.
FAINTEST = 0.002


def usual_label(label: str) -> str:
    """PERSON for PER, NAME and the like, and any other label as it is."""
    return synonym(label, [PERSON]) or label


def scored_spans(rows: Sequence[AnyRow]) -> list[ScoredSpan]:
    """An entity without a score counts as sure."""
    return [ScoredSpan(*r[:2], usual_label(r[2]), 1.0 if r[3] is None else r[3]) for r in rows]


class ModelSpans:
    """Reads `ncner` components by their candidates, and other components by their entities.

    The pipeline's settings are not touched, and its thresholds do not count.
    """

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        self._pipes = ncner_pipes(nlp)
        factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
        self._ours = [name for name, factory in factories.items() if factory.startswith("ncner")]
        finders = [n for n in factories if "doc.ents" in nlp.get_pipe_meta(n).assigns]
        #: Those that it can give, under the names that they were learnt by.
        self.labels = {usual_label(label) for n in finders for label in nlp.pipe_labels.get(n, ())}

    def __call__(self, texts: Sequence[str]) -> list[list[ScoredSpan]]:
        from ...pipeline.candidates import candidate_rows

        # Without a zone, a word-level pipeline's vocabulary would grow with the input.
        with self._nlp.memory_zone():
            docs = list(self._nlp.pipe(texts, disable=self._ours))
            others = len(self._ours) < len(self._nlp.pipe_names)
            rows = [shown_rows(doc) if others else [] for doc in docs]
            for pipe in self._pipes:
                for own, new in zip(rows, candidate_rows(pipe, docs, FAINTEST), strict=True):
                    own += new
        return [scored_spans(own) for own in rows]
