"""The page of `ncner invariance --html`, where each cell of the heatmap shows its case."""

from collections.abc import Sequence
from typing import Any

from ..evaluation import Invariance
from ..evaluation.swaps.outcomes import to_digits
from .heatmap_layout import LEGEND, Panel, lay_out, legend_for
from .invariance_tables import comparison, describe_cases, model_tables
from .page import label_hue, render_page

#: Names, and contexts, in one heatmap. More would make the file too large to send.
_LIMIT = 400


def invariance_page(results: Sequence[Invariance], *, title: str = "Invariance test") -> str:
    """One HTML file that needs no network."""
    panels = lay_out(results, _LIMIT)
    said = {entity.label for result in results for near in result.said.values() for entity in near}
    return render_page(
        "invariance.html",
        title=title,
        summary=describe_cases(results[0].cases),
        comparison=comparison(results),
        models=[(result.name, model_tables(result)) for result in results],
        labels=[panel.label for panel in panels],
        legend=legend_for(results),
        data={
            "models": [result.name for result in results],
            "legend": list(LEGEND.values()),
            "hues": [[label, label_hue(label)] for label in sorted({*said, *results[0].labels})],
            "panels": [_panel(panel, results) for panel in panels],
        },
    )


def _panel(panel: Panel, results: Sequence[Invariance]) -> dict[str, Any]:
    return {
        "label": panel.label,
        "caption": panel.caption,
        "names": panel.names,
        "contexts": [[context.before, context.after] for context in panel.contexts],
        "outcomes": [to_digits(grid) for grid in panel.outcomes],
        "said": [_said(panel, result) for result in results],
    }


def _said(panel: Panel, result: Invariance) -> dict[str, Any]:
    """The model's wrong entities, by the cell's place in the panel."""
    rows = {row: place for place, row in enumerate(panel.rows)}
    columns = {column: place for place, column in enumerate(panel.columns)}
    return {
        f"{rows[row]},{columns[column]}": entities
        for (label, row, column), entities in result.said.items()
        if label == panel.label and row in rows and column in columns
    }
