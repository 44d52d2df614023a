"""`ncner tag`: find the names in each line of a file."""

import io
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..core.errors import InputError, InputWarning
from ..models.loading import DEFAULT_MODEL
from .corpus_options import EncodingOption
from .options import GpuOption, ModelOption, ThresholdOption, parse_threshold

if TYPE_CHECKING:
    from ..workflow.tag_lines import TaggedLine


def tag(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A text on each line, or JSON. - is stdin.")
    ],
    model: ModelOption = DEFAULT_MODEL,
    threshold: ThresholdOption = None,
    force: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names to tag always: name, tab, label.")
    ] = None,
    forbid: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names never to tag, one on each line.")
    ] = None,
    to: Annotated[
        Literal["jsonl", "doccano", "label-studio"],
        typer.Option(help="The last two are import files, with the least confident text first."),
    ] = "jsonl",
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="text or jsonl. Detected by default.")
    ] = None,
    encoding: EncodingOption = None,
    lenient: Annotated[
        bool, typer.Option("--lenient", help="Report a bad line and carry on past it.")
    ] = False,
    processes: Annotated[int, typer.Option(min=1, help="How many pipelines to run at once.")] = 1,
    gpu_id: GpuOption = -1,
    as_json: Annotated[bool, typer.Option("--json", help="The output is always JSON.")] = False,
) -> None:
    """Find the names in each line of a file, and print a JSON record for each."""
    from tqdm import tqdm

    from ..files.json_text import json_line
    from ..workflow.review_files import review_file
    from ..workflow.tag_lines import tag_lines
    from ..workflow.tagging import Job

    job = Job(
        model, parse_threshold(threshold), force, forbid, to != "jsonl", gpu_id, encoding=encoding
    )
    results = tag_lines(job, file, format=format, encoding=encoding, processes=processes)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    interval = 1 if sys.stderr.isatty() else 30
    with tqdm(results, unit=" lines", delay=interval, mininterval=interval) as progress:
        lines = _good_lines(progress, lenient)
        if to == "jsonl":
            for line in lines:
                print(json_line(line.record))
        else:
            sys.stdout.writelines(review_file(lines, to, model))


def _good_lines(
    results: Iterable["TaggedLine | InputError"], lenient: bool
) -> Iterator["TaggedLine"]:
    for result in results:
        if not isinstance(result, InputError):
            yield result
        elif lenient:
            warnings.warn(f"{result} The line is left out.", InputWarning, stacklevel=1)
        else:
            remedy = f"{result.remedy} Pass --lenient to carry on past such lines.".lstrip()
            raise InputError(result.cause, result.path, result.line, remedy=remedy)
