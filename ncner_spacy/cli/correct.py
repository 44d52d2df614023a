"""`ncner correct`: repair misheard names."""

import io
import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..files.overwrite_guard import check_outputs
from ..models.loading import DEFAULT_MODEL, use_gpu
from .options import GpuOption
from .reading_notice import announce_reading


def correct(
    hypothesis: Annotated[
        Path, typer.Argument(metavar="HYP", help="A recogniser's output: a file or a folder.")
    ],
    names: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="One name a line, or a table with the columns name, label, aliases and utterance.",
        ),
    ],
    threshold: Annotated[
        float,
        typer.Option(
            metavar="SCORE", help="From 0 to 1. A lower one repairs more, and harms more."
        ),
    ] = 0.5,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Also write the repaired HYP in its own format, or as JSONL to a .jsonl file.",
        ),
    ] = None,
    model: Annotated[
        str,
        typer.Option(
            "--model", "-m", metavar="PIPELINE", help="An NC pipeline, or `none` to do without."
        ),
    ] = DEFAULT_MODEL,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of `ncner asr`'s.  [default: detected]")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as gb18030.  [default: detected]")
    ] = None,
    hypothesis_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The key, column or tier of the texts.")
    ] = None,
    id_field: Annotated[str | None, typer.Option(metavar="NAME", help="That of the ids.")] = None,
    lenient: Annotated[
        bool,
        typer.Option("--lenient", help="Leave out bytes that cannot be decoded, and count them."),
    ] = False,
    gpu_id: GpuOption = -1,
) -> None:
    """Repair misheard names in transcripts, from a list of the right ones.

    Prints a line of JSON for each transcript, with its id, its text and the corrections.
    `ncner asr` reads that as a hypothesis.
    """
    from ..asr import NameList
    from ..asr.correction.rewriting import check_rewritable, rewrite
    from ..asr.transcripts.transcript_file import TranscriptFile
    from ..asr.transcripts.transcript_reading import open_files, read_file
    from ..core.errors import InputError
    from ..files.atomic import write_atomic, write_together
    from ..files.json_text import json_line
    from ..workflow import correcting

    settings = TranscriptFile(
        hypothesis,
        encoding=encoding,
        lenient=lenient,
        side="hypothesis",
        hypothesis_field=hypothesis_field,
        id_fields=[id_field] if id_field else [],
    )
    files = [(file, read_file(file, format)) for file in open_files(settings, format)]
    transcripts = [transcript for _, read in files for transcript in read]
    if not transcripts:
        raise InputError("there are no transcripts.", hypothesis, remedy="Check the file.")
    targets = []
    if output and output.suffix.lower() != ".jsonl":
        targets = (
            [output / file.unpacked_path.relative_to(hypothesis) for file, _ in files]
            if hypothesis.is_dir()
            else [output]
        )
        for file, read in files:
            check_rewritable(file, read)
    check_outputs(targets or [output], [hypothesis, names])
    listed = NameList.from_file(names, encoding=encoding)
    announce_reading(hypothesis, transcripts)
    use_gpu(gpu_id)
    nlp = None if model.lower() == "none" else model
    results = correcting.correct(transcripts, listed, nlp=nlp, threshold=threshold)
    lines = "".join(f"{json_line(result.to_dict())}\n" for result in results)
    if targets:
        rest = iter(results)
        texts = (rewrite(file, read, list(islice(rest, len(read)))) for file, read in files)
        write_together(dict(zip(targets, texts, strict=True)))
    elif output:
        write_atomic(output, lines)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(lines)
    repaired = sum(len(result.corrections) for result in results)
    tied = sum(len(result.ambiguous) for result in results)
    print(f"Listed: {len(listed):,}. Repaired: {repaired:,}. Ambiguous: {tied:,}.", file=sys.stderr)
