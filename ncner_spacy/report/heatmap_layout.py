"""What the heatmap shows, the same in the picture and on the page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.errors import InputError
from ..evaluation import Invariance, Outcome
from ..evaluation.swaps.cases import Context
from ..evaluation.swaps.outcomes import worst_rows

#: Each outcome's name and colour. As in the NC paper, the right span with the wrong label is faded.
LEGEND = {
    Outcome.NOT_RUN: ("Not run", "#ffffff"),
    Outcome.PASSED: ("Passed", "#dbe7f3"),
    Outcome.WRONG_LABEL: ("Wrong label", "#eda9b4"),
    Outcome.WRONG_BOUNDARY: ("Wrong boundary", "#e08a00"),
    Outcome.MISSED: ("Missed", "#9c1428"),
}


@dataclass(frozen=True, eq=False)
class Panel:
    """One label's worst names and contexts, in one order for all models."""

    label: str
    rows: list[int]
    columns: list[int]
    names: list[str]
    contexts: list[Context]
    #: (models, names, contexts)
    outcomes: np.ndarray
    caption: str


def lay_out(results: Sequence[Invariance], limit: int) -> list[Panel]:
    """A panel for each label, of at most `limit` names and as many contexts."""
    if len({result.cases.fingerprint for result in results}) != 1:
        raise InputError("A heatmap needs one or more results from the same cases.")
    panels = []
    for label, grid in results[0].cases.grids.items():
        stack = np.array([result.outcomes[label] for result in results])
        rows = worst_rows(stack)[:limit].tolist()
        columns = worst_rows(stack.swapaxes(1, 2))[:limit].tolist()
        caption = (
            f"{_share(len(rows), len(grid.names))} names in "
            f"{_share(len(columns), len(grid.contexts))} contexts"
        )
        names = [grid.names[row] for row in rows]
        contexts = [grid.contexts[column] for column in columns]
        shown = stack[:, rows][:, :, columns]
        panels.append(Panel(label, rows, columns, names, contexts, shown, caption))
    return panels


def legend_for(results: Sequence[Invariance]) -> list[tuple[str, str]]:
    cases = results[0].cases
    capped = len(cases) < cases.possible
    return [entry for outcome, entry in LEGEND.items() if capped or outcome != Outcome.NOT_RUN]


def _share(shown: int, total: int) -> str:
    return f"{total:,}" if shown == total else f"the worst {shown:,} of {total:,}"
