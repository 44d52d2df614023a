"""The page of `ncner evaluate --html`: scores, charts and every error in its sentence."""

from collections.abc import Sequence
from typing import Any

from ..core.records import Entity
from ..evaluation import Evaluation, Mistake
from .page import label_hue, render_page
from .scores import MISTAKE_NAMES, comparison, details, label_table

#: Characters shown on each side of an error.
_MARGIN = 30


def evaluation_page(results: Sequence[Evaluation], *, title: str = "Evaluation") -> str:
    """One HTML file that needs no network."""
    models = [
        {"result": result, "tables": [label_table(result), *details(result)]} for result in results
    ]
    labels = sorted({label for result in results for label in result.labels})
    return render_page(
        "scores.html",
        title=title,
        models=models,
        comparison=comparison(results),
        kinds=MISTAKE_NAMES,
        labels=labels,
        data={
            "kinds": MISTAKE_NAMES,
            "hues": [[label, label_hue(label)] for label in labels],
            "errors": [[_error(mistake) for mistake in result.mistakes] for result in results],
        },
    )


def _error(mistake: Mistake) -> dict[str, Any]:
    record, text = mistake.record, mistake.record.text
    first, last = mistake.extent
    start, end = max(first - _MARGIN, 0), min(last + _MARGIN, len(text))
    opening, closing = "…" * (start > 0), "…" * (end < len(text))

    def side(entity: Entity | None) -> dict[str, Any]:
        left, right, label = entity or (first, last, None)
        parts = [opening + text[start:left], text[left:right], text[right:end] + closing]
        return {"label": label, "parts": parts}

    return {
        "kind": mistake.kind,
        "place": record.id or (f"line {record.line}" if record.line else ""),
        "score": mistake.score,
        "gold": side(mistake.gold),
        "model": side(mistake.predicted),
    }
