"""`ncner check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import InputError
from .corpus_options import (
    EncodingOption,
    FormatOption,
    LenientOption,
    OffsetsOption,
    UnmarkedOption,
)
from .options import JsonOption, print_json

_CORPUS_HELP = "A file or a folder. To compare splits, give train first, then dev and test."
_WIDTH_HELP = "Report entities of more characters than this. The paper's limit is 25."
_DELIMITERS_HELP = "Report entities that hold one of these characters. The paper's are ，；。？！…"


def check(
    corpora: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help=_CORPUS_HELP)],
    max_width: Annotated[int | None, typer.Option(metavar="N", min=1, help=_WIDTH_HELP)] = None,
    delimiters: Annotated[str, typer.Option(metavar="CHARS", help=_DELIMITERS_HELP)] = "",
    show_all: Annotated[
        bool, typer.Option("--all", help="List every finding, not five of each kind.")
    ] = False,
    as_json: JsonOption = False,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    lenient: LenientOption = False,
    offsets: OffsetsOption = None,
    unmarked: UnmarkedOption = None,
) -> None:
    """Show what is in a corpus, and what is wrong with it. Exits 2 on errors, 0 on warnings."""
    from ..corpus import check_corpus
    from ..report.check_report import format_check

    result = check_corpus(
        *corpora,
        max_width=max_width,
        delimiters=delimiters,
        format=format,
        encoding=encoding,
        lenient=lenient,
        offsets=offsets,
        unmarked=unmarked,
    )
    if as_json:
        print_json(result.to_dict())
    else:
        report, codec = (
            format_check(result, None if show_all else 5),
            sys.stdout.encoding or "utf-8",
        )
        print(report.encode(codec, "backslashreplace").decode(codec))
    if result.errors:
        first = result.errors[0]
        raise InputError(first.cause, first.path, first.line, remedy=first.remedy)
