"""`--require`, which asr, evaluate and invariance share."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import typer

from ..report.requirements import Requirement, parse_requirement, unmet
from ..report.table import printable
from .options import print_json

RequireOption = Annotated[
    list[str] | None,
    typer.Option(
        "--require",
        metavar="LIMIT",
        help="Exit 1 where a figure of --json misses this, as in 'error_rate<=0.05' or "
        "'labels.PER.f1>=0.9'. Repeat it.",
    ),
]


def parse_requirements(texts: Sequence[str] | None) -> list[Requirement]:
    return [parse_requirement(text) for text in texts or ()]


def print_and_require(
    tables: Callable[[], str] | None,
    figures: Callable[[], Mapping[str, Any]],
    requirements: Sequence[Requirement],
    key: str,
) -> None:
    """Print the tables, or with none the figures as JSON, and exit 1 where a limit is missed."""
    report = figures() if requirements or not tables else {}
    try:
        if tables:
            print(tables())
        else:
            print_json(report)
        sys.stdout.flush()
    finally:  # A closed pipe, as under `| head`, must not turn a miss into a pass.
        if misses := unmet(requirements, report, key):
            print("\n".join(f"Failed: {printable(miss)}" for miss in misses), file=sys.stderr)
            raise typer.Exit(1)
