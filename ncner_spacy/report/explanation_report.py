"""An explanation as tables, and as a page."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .page import render_page
from .table import Table, percent, printable

if TYPE_CHECKING:
    from ..pipeline.explanation import Explanation, SpanExplanation

_HEADER = (
    "Span",
    "At",
    "Result",
    "Name head",
    "Context head",
    "Attends to",
    "Finder",
    "Name weight",
)
#: Characters of context on each side of a span, on the page.
_MARGIN = 60


def format_explanation(explanation: "Explanation") -> str:
    parts = [] if explanation.spans else ["No entity was found."]
    for title, spans in _sections(explanation):
        table = Table(f"{title} (%)", _HEADER, [_row(span) for span in spans], left=6)
        reasons = [printable(f"{s.text}: {s.reason}") for s in spans if s.reason != "Found."]
        parts.append("\n".join([str(table), *reasons]))
    return "\n\n".join(parts)


def explanation_page(explanation: "Explanation") -> str:
    def around(span: "SpanExplanation", places: range) -> list[tuple[str, float]]:
        weights = {p: unit.weight for unit in span.attention for p in range(unit.start, unit.end)}
        text = explanation.text
        return [(text[place], weights.get(place, 0)) for place in places if 0 <= place < len(text)]

    return render_page(
        "explanation.html",
        title="Why these names",
        explanation=explanation,
        entities=[(span.start, span.end, span.label) for span in explanation.spans],
        sections=list(_sections(explanation)),
        before=lambda span: around(span, range(span.start - _MARGIN, span.start)),
        after=lambda span: around(span, range(span.end, span.end + _MARGIN)),
        verdict=_verdict,
    )


def _sections(explanation: "Explanation") -> Iterator[tuple[str, Sequence["SpanExplanation"]]]:
    titles = ("Entities", "Asked about", "Best rejected candidates")
    groups = (explanation.spans, explanation.asked, explanation.rejected)
    return ((title, spans) for title, spans in zip(titles, groups, strict=True) if spans)


def _verdict(classes: dict[str, float] | None) -> str:
    if classes is None:
        return "-"
    label = max(classes, key=classes.__getitem__)
    return f"{label} {percent(classes[label])}"


def _row(span: "SpanExplanation") -> list[str]:
    return [
        span.text,
        f"{span.start}:{span.end}",
        f"{span.label} {percent(span.score)}" if span.label else "-",
        _verdict(span.name),
        _verdict(span.context),
        " ".join(f"{unit.text} {percent(unit.weight, 0)}" for unit in span.attention[:3]) or "-",
        percent(span.finder),
        percent(span.name_weight),
    ]
