"""`ncner tag`: find the names in each line, row or file."""

import io
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..core.errors import InputError, InputWarning
from ..models.loading import DEFAULT_MODEL, pipeline_files
from .corpus_options import EncodingOption
from .options import GpuOption, ModelOption, ThresholdOption, parse_threshold

if TYPE_CHECKING:
    from ..workflow.tag_lines import TaggedLine


def tag(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="Lines of text, JSON, a table or a folder. - is stdin."
        ),
    ],
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column, or the JSON key, to tag.")
    ] = None,
    whole: Annotated[bool, typer.Option("--whole", help="Read each file as one text.")] = False,
    model: ModelOption = DEFAULT_MODEL,
    threshold: ThresholdOption = None,
    force: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names to tag always: name, tab, label.")
    ] = None,
    forbid: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names never to tag, one on each line.")
    ] = None,
    to: Annotated[
        Literal["jsonl", "csv", "xlsx", "doccano", "label-studio"],
        typer.Option(
            help="csv and xlsx have a row for each entity. The last two are import files, with the "
            "least confident text first."
        ),
    ] = "jsonl",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="In place of stdout.")
    ] = None,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="text, jsonl or table. Detected by default.")
    ] = None,
    encoding: EncodingOption = None,
    lenient: Annotated[
        bool, typer.Option("--lenient", help="Report a bad line and carry on past it.")
    ] = False,
    processes: Annotated[int, typer.Option(min=1, help="How many pipelines to run at once.")] = 1,
    gpu_id: GpuOption = -1,
    as_json: Annotated[bool, typer.Option("--json", help="The output is JSON by default.")] = False,
) -> None:
    """Find the names in each line, row or file, and print a JSON record for each."""
    from ..files.atomic import write_atomic
    from ..files.overwrite_guard import check_outputs
    from ..workflow.progress_bar import progress_bar
    from ..workflow.tag_lines import tag_lines
    from ..workflow.tag_sources import Reading
    from ..workflow.tagging import Job

    if output:
        source = None if file == "-" else Path(file)
        check_outputs([output], [source, force, forbid, *pipeline_files([model])])
    if to == "xlsx" and output is None:
        raise InputError("A workbook cannot be printed.", remedy="Name a file with --output.")
    for_review = to in ("doccano", "label-studio")
    job = Job(
        model, parse_threshold(threshold), force, forbid, for_review, gpu_id, encoding=encoding
    )
    results = tag_lines(job, file, Reading(format, encoding, column, whole), processes=processes)
    content = _content(_good_lines(progress_bar(results), lenient), to, model)
    if output:
        write_atomic(output, content)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A table's line ends are written as they are, on Windows too.
        sys.stdout.reconfigure(encoding="utf-8", newline="" if to == "csv" else None)
    sys.stdout.writelines(piece.decode() for piece in content)


def _content(lines: Iterable["TaggedLine"], to: str, model: str) -> Iterable[bytes]:
    from ..files.json_text import json_line
    from ..workflow.entity_table import entity_table
    from ..workflow.review_files import review_file

    if to in ("csv", "xlsx"):
        return entity_table((line.record for line in lines), to)
    texts = (
        (f"{json_line(line.record)}\n" for line in lines)
        if to == "jsonl"
        else review_file(lines, to, model)
    )
    return (text.encode("utf-8", "backslashreplace") for text in texts)


def _good_lines(
    results: Iterable["TaggedLine | InputError"], lenient: bool
) -> Iterator["TaggedLine"]:
    from ..workflow.tag_sources import FileError

    for result in results:
        if not isinstance(result, InputError):
            yield result
            continue
        in_file = isinstance(result, FileError)
        if lenient:
            lost = "The rest of the file" if in_file else "The line"
            warnings.warn(f"{result} {lost} is left out.", InputWarning, stacklevel=1)
        else:
            kind = "files" if in_file else "lines"
            remedy = f"{result.remedy} Pass --lenient to carry on past such {kind}.".lstrip()
            raise InputError(result.cause, result.path, result.line, remedy=remedy)
