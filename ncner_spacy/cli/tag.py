"""`ncner tag`: find the names in each line of a file."""

import io
import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ..core.errors import InputError, InputWarning
from ..core.records import Entity, Record
from ..models.loading import DEFAULT_MODEL
from .corpus_options import EncodingOption
from .options import GpuOption, ModelOption, ThresholdOption, parse_threshold

if TYPE_CHECKING:
    from ..workflow.tag_lines import TaggedLine


def tag(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A text on each line, or JSONL. - is stdin.")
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
                print(_dumps(line.record))
        else:
            _print_for_review(sorted(lines, key=lambda line: line.confidence), to, model)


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


def _print_for_review(lines: list["TaggedLine"], tool: str, model: str) -> None:
    from ..corpus import to_doccano, to_label_studio

    tasks = []
    for line in lines:
        text, spans = line.record["text"], line.record["spans"]
        if not text.strip():
            continue  # Both tools refuse an empty text.
        entities = tuple(Entity(span["start"], span["end"], span["label"]) for span in spans)
        record = Record(text, entities, str(line.record["id"]))
        if tool == "doccano":
            print(_dumps(to_doccano(record)))
            continue
        scores = [span["score"] for span in spans]
        task = to_label_studio(record, None if None in scores else scores, model=model)
        task["predictions"][0]["score"] = line.confidence
        tasks.append(task)
    if tool == "label-studio":
        print("[\n" + ",\n".join(map(_dumps, tasks)) + "\n]")


def _dumps(value: Any) -> str:
    # Some readers of JSONL cut lines at these too.
    text = json.dumps(value, ensure_ascii=False)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
