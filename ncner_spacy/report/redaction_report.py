"""The summary of `ncner redact`, and its review page."""

from dataclasses import fields
from typing import Any

from ..workflow.redaction.redaction_result import DOUBTFUL, RedactionSummary
from .page import render_page
from .table import Table


def summary_table(summary: RedactionSummary) -> Table:
    rows = [
        (label, masked, summary.doubtful[label], summary.near_misses[label])
        for label, masked in summary.masked.items()
    ]
    total = sum(summary.masked.values())
    title = f"Masked {total:,} details in {summary.changed:,} of {summary.texts:,} texts"
    note = (
        f"Doubtful masks scored under {DOUBTFUL}. Near misses were left as they are. "
        "Redaction is tuned for recall, and can still miss. Check the output before you share it."
    )
    return Table(title, ("label", "masked", "doubtful", "near misses"), rows, note=note)


def summary_json(summary: RedactionSummary) -> dict[str, Any]:
    """The counts, and none of the details themselves."""
    return {f.name: getattr(summary, f.name) for f in fields(summary) if f.name != "review"}


def review_page(summary: RedactionSummary, name: str) -> str:
    sections = [
        (
            "Left as they are",
            "These scored just under the threshold. List a real one in --force.",
            [doubt for doubt in summary.review if not doubt.span.mask],
            sum(summary.near_misses.values()),
        ),
        (
            "Masked, but doubtful",
            "The least sure come first. List one that should stay in --forbid.",
            [doubt for doubt in summary.review if doubt.span.mask],
            sum(summary.doubtful.values()),
        ),
    ]
    table = summary_table(summary)
    return render_page("redaction.html", title=f"Review of {name}", table=table, sections=sections)
