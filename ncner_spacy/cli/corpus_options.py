"""The options of every command that takes a corpus. Name the parameters as `read_records` does."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.records import Record

FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="The corpus's format: columns, msra, cluener, aishell-ner, swne, doccano, "
        "label-studio, prodigy, brat, spacy or jsonl. Detected by default.",
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The text's encoding. UTF-8, UTF-16, GB18030 and Big5 are detected by default.",
    ),
]
LenientOption = Annotated[
    bool,
    typer.Option(
        "--lenient", help="Repair illegal tags and bad offsets or lines, and report each repair."
    ),
]
OffsetsOption = Annotated[
    str | None,
    typer.Option(
        "--offsets",
        metavar="UNIT",
        help="What the file's offsets count: code-points, or utf-16 as browsers do. "
        "By default code points, unless the file proves otherwise.",
    ),
]
UnmarkedOption = Annotated[
    str | None,
    typer.Option(
        "--unmarked",
        metavar="HOW",
        help="What a text with no entities is: negative, an example that holds no names, or skip, "
        "one that is not annotated. doccano and brat write untouched texts so. Default: negative.",
    ),
]


def read_records(
    path: str | Path,
    format: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
    offsets: str | None = None,
    unmarked: str | None = None,
) -> list[Record]:
    from ..corpus import read_corpus

    return read_corpus(
        path, format=format, encoding=encoding, lenient=lenient, offsets=offsets, unmarked=unmarked
    )
