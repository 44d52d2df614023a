"""What each part of the model said of a span, and why the span was or was not found."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

from ..core.errors import InputError
from ..core.extension import read_spans
from ..core.pytorch import require_pytorch
from ..core.reach import out_of_reach
from ..network.passages import Passage
from .component import find_component
from .settings import label_thresholds

if TYPE_CHECKING:
    from torch import Tensor

    from ..network.span_network import SpanScores

NO_ENTITY = "None"
Range = tuple[int, int]


@dataclass(frozen=True)
class Attended:
    """A unit that the context module looked at, with its offsets and its share of attention."""

    start: int
    end: int
    text: str
    weight: float


@dataclass(frozen=True)
class SpanExplanation:
    """Scores are None where the network cannot read the span, or lacks that part."""

    start: int
    end: int
    text: str
    found: bool
    reason: str = ""
    #: The likeliest label, and its probability.
    label: str | None = None
    score: float | None = None
    finder: float | None = None
    name_weight: float | None = None
    #: Each head's probability for each label, and for "None".
    combined: dict[str, float] | None = None
    name: dict[str, float] | None = None
    context: dict[str, float] | None = None
    #: The units outside the span that got at least 1% of the attention, most first.
    attention: tuple[Attended, ...] = ()


@dataclass(frozen=True)
class Explanation:
    """What `explain` found out about a text, span by span.

    spans: The entities that the component found.
    rejected: Its best candidates that did not become entities.
    asked: The spans that the caller asked about.
    """

    text: str
    spans: tuple[SpanExplanation, ...]
    rejected: tuple[SpanExplanation, ...]
    asked: tuple[SpanExplanation, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `ncner explain --json` prints."""
        return asdict(self)


def explain(
    nlp: Language, doc: Doc | str, *, ask: Iterable[Range] = (), rejected: int = 5
) -> Explanation:
    """Say why the component found a text's entities, and why it found no others.

    nlp: A pipeline with an `ncner` component.
    doc: A text, or a Doc, which is not changed.
    ask: More spans to explain, as (start, end) in characters.
    rejected: How many of the best rejected candidates to explain.
    Returns an Explanation with each span's scores, attention and reason.
    """
    require_pytorch("explain")
    inquiry = _Inquiry(nlp, nlp(doc.copy() if isinstance(doc, Doc) else doc))
    text, asked = inquiry.doc_units.text, [(start, end) for start, end in ask]
    for start, end in asked:
        if not 0 <= start < end <= len(text):
            raise InputError(f"[{start}, {end}) is no span of a text of {len(text)} characters.")
    others = [span for span in inquiry.candidates if span not in inquiry.entities]
    others = sorted(others, key=lambda span: -inquiry.candidates[span])[: max(rejected, 0)]
    described = inquiry.describe({*inquiry.entities, *others, *asked})
    groups = (
        tuple(described[span] for span in spans) for spans in (inquiry.entities, others, asked)
    )
    return Explanation(text, *groups)


class _Inquiry:
    def __init__(self, nlp: Language, doc: Doc) -> None:
        _, self.pipe = find_component(nlp, "The pipeline")
        settings = self.pipe.settings
        self.doc_units = self.pipe.units_of(doc)
        self.entities = {(e["start"], e["end"]): e for e in read_spans(doc, settings.spans_key)}
        self.passages = list(self.pipe.cut(self.doc_units, 0))
        runner = self.pipe.runner([doc])
        self.rules = runner.rules
        self.runner = replace(runner, rules=replace(runner.rules, floor=0.0))
        #: The finder's best θ in each passage, with the geometric mean of their two scores.
        self.candidates: dict[Range, float] = {}
        for passage in self.passages:
            scores = self.runner.inspect(passage, [])
            merit = (1 - scores.combined[0].softmax(-1)[:, 0]) * scores.finder[0].sigmoid()
            columns = (scores.first[0], scores.last[0], merit.sqrt())
            for first, last, value in zip(*(column.tolist() for column in columns), strict=True):
                span = self.doc_units.to_chars(passage.offset + first, passage.offset + last + 1)
                self.candidates[span] = value

    def describe(self, spans: set[Range]) -> dict[Range, SpanExplanation]:
        text = self.doc_units.text
        plain = {s: SpanExplanation(*s, text[slice(*s)], s in self.entities) for s in spans}
        units = {
            span: self.doc_units.to_units(*span) for span in spans if self.doc_units.fits(*span)
        }
        for passage in self.passages:
            low, high = passage.owned or (0, len(passage.units))
            local = {
                span: (start - passage.offset, end - passage.offset)
                for span, (start, end) in units.items()
                if low <= start - passage.offset < high
                and end - passage.offset <= len(passage.units)
            }
            if local:
                scores = self.runner.inspect(passage, list(local.values()))
                for column, span in enumerate(local):
                    plain[span] = self._with_scores(plain[span], passage, scores, column)
        return {span: self._with_reason(item) for span, item in plain.items()}

    def _with_scores(
        self, span: SpanExplanation, passage: Passage, scores: "SpanScores", column: int
    ) -> SpanExplanation:
        def classes(logits: "Tensor") -> dict[str, float]:
            shares = (round(share, 4) for share in logits[0, column].softmax(-1).tolist())
            return dict(zip((NO_ENTITY, *self.pipe.labels), shares, strict=True))

        combined = classes(scores.combined)
        label = max(self.pipe.labels, key=combined.__getitem__)
        finder = round(scores.finder[0, column].sigmoid().item(), 4)
        span = replace(span, label=label, score=combined[label], finder=finder, combined=combined)
        if scores.gate is None:
            return span
        assert (
            scores.name is not None and scores.context is not None and scores.attention is not None
        )
        left, right = scores.attention[0, column].chunk(2)
        weights = (left[1:] + right[:-1])[: len(passage.units)].tolist()
        attended = []
        for place, weight in enumerate(weights, passage.offset):
            if weight >= 0.01:
                start, end = self.doc_units.to_chars(place, place + 1)
                attended.append(
                    Attended(start, end, self.doc_units.text[start:end], round(weight, 4))
                )
        return replace(
            span,
            name_weight=round(scores.gate[0, column].sigmoid().item(), 4),
            name=classes(scores.name),
            context=classes(scores.context),
            attention=tuple(sorted(attended, key=lambda unit: -unit.weight)),
        )

    def _with_reason(self, span: SpanExplanation) -> SpanExplanation:
        if not span.found:
            return replace(span, reason=self._why_not(span))
        entity = self.entities[span.start, span.end]
        forced = self.pipe.lists.forces(span.text)
        reason = "It is on the list of forced names." if forced else "Found."
        return replace(span, reason=reason, label=entity["label"], score=entity["score"])

    def _why_not(self, span: SpanExplanation) -> str:
        doc_units, rules = self.doc_units, self.rules
        if not doc_units.fits(span.start, span.end):
            return "It starts or ends inside a token."
        barrier = out_of_reach(
            doc_units.plain_units,
            *doc_units.to_units(span.start, span.end),
            cuts=doc_units.cuts,
            max_width=rules.max_width,
            delimiters=rules.delimiters,
        )
        if barrier:
            return f"It is out of the finder's reach: it {barrier}."
        if self.pipe.lists.forbids(span.text):
            return "It is on the list of forbidden names."
        assert span.finder is not None and span.score is not None and span.label is not None
        if span.finder < rules.floor:
            return f"The finder's score, {span.finder:.4f}, is under finder_floor, {rules.floor}."
        if (span.start, span.end) not in self.candidates:
            return "The finder ranks it below the theta candidates that go on to the classifier."
        labels = self.pipe.labels
        threshold = label_thresholds(self.pipe.threshold, labels)[labels.index(span.label)]
        if span.score < threshold:
            return f"As {span.label} it scores {span.score}, under the threshold, {threshold}."
        rivals = [
            e["text"] for (a, b), e in self.entities.items() if a < span.end and span.start < b
        ]
        if not rivals:
            return "It passes in fp32, but falls just short in int8, in which the pipeline tags."
        return f"It overlaps {', '.join(rivals)}, which is more probable."
