"""`ncner redact`: mask the personal details of a file."""

import sys
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..models.loading import FULL_MODEL, pipeline_files, use_gpu
from .corpus_options import EncodingOption
from .options import GpuOption, JsonOption, ModelOption, parse_threshold, print_json


def redact(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Text, JSON, CSV, TSV or Excel. - is stdin.")
    ],
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="The masked copy. - is stdout.")
    ] = "-",
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A column or a JSON key to mask. Repeat it for more."),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(
            metavar="LABEL,...",
            help="What to mask.  [default: PERSON, ADDRESS, PHONE, ID_NUMBER, BANK_CARD, EMAIL, "
            "URL, PLATE]",
        ),
    ] = None,
    mask: Annotated[
        Literal["pseudonym", "label", "stars"], typer.Option(help="[PERSON_1], [PERSON] or **.")
    ] = "pseudonym",
    model: ModelOption = FULL_MODEL,
    threshold: Annotated[
        str | None,
        typer.Option(
            metavar="SCORE",
            help="Mask what scores at least this: 0.5, or PERSON=0.5. The default is low.",
        ),
    ] = None,
    force: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names to mask always, one on each line.")
    ] = None,
    forbid: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names never to mask, one on each line.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page of the doubtful spans.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="text, lines, jsonl or table. Detected by default."),
    ] = None,
    encoding: EncodingOption = None,
    gpu_id: GpuOption = -1,
    as_json: JsonOption = False,
) -> None:
    """Mask people, addresses and numbers. It is tuned for recall, and can still miss."""
    from ..core.labels import split_items
    from ..files.atomic import write_atomic
    from ..files.name_lists import read_name_list
    from ..files.overwrite_guard import check_outputs, open_descriptor
    from ..report.redaction_report import review_page, summary_json, summary_table
    from ..workflow.redaction.policy import DEFAULT_LABELS
    from ..workflow.redaction.redacting import redact_file

    source, target = (None if name == "-" else Path(name) for name in (file, output))
    check_outputs([target, html], [source, force, forbid, *pipeline_files([model])])
    known = [*DEFAULT_LABELS, "PER", "ORG", "GPE", "LOC"]
    forced = defaultdict(list)
    for listed in read_name_list(force, labels=known, encoding=encoding) if force else ():
        forced[listed.label or "PERSON"].append(listed.name)
    spared = read_name_list(forbid, labels=known, encoding=encoding) if forbid else []
    use_gpu(gpu_id)
    summary = redact_file(
        file,
        output,
        model,
        columns=column or (),
        format=format,
        encoding=encoding,
        labels=None if labels is None else split_items(labels),
        mask=mask,
        threshold=parse_threshold(threshold),
        force=forced,
        forbid=[listed.name for listed in spared],
        progress=True,
    )
    if html:
        write_atomic(html, review_page(summary, source.name if source else "stdin"))
    printed = target is None or open_descriptor(target) == 1
    with redirect_stdout(sys.stderr if printed else sys.stdout):
        if as_json:
            print_json(summary_json(summary))
        else:
            print(summary_table(summary))
