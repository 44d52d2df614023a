"""`ncner convert`."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.records import Record
from ..files.overwrite_guard import check_outputs
from .corpus_options import (
    EncodingOption,
    FormatOption,
    LenientOption,
    OffsetsOption,
    UnmarkedOption,
    read_records,
)

_TO_HELP = (
    "The format to write: spacy, jsonl, doccano, label-studio, bio, bmes, bioes or biluo. "
    "By default OUT's suffix says which."
)
_SPLIT_HELP = (
    "Write train, dev and perhaps test files in these shares, as in 80,10,10, with no text in two "
    "of them. OUT is then a folder, or a name: a.jsonl gives a.train.jsonl and so on."
)
_MAP_HELP = "Rename or drop labels, as in PERSON=PER,GPE=LOC,DATE="
_LANG_HELP = "The language whose tokens a .spacy file gets, such as zh or en. Guessed by default."


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A corpus: a file or a folder.")],
    output: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    to: Annotated[str | None, typer.Option(metavar="NAME", help=_TO_HELP)] = None,
    split: Annotated[str | None, typer.Option(metavar="SHARES", help=_SPLIT_HELP)] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the split.")] = 0,
    lang: Annotated[str | None, typer.Option(metavar="CODE", help=_LANG_HELP)] = None,
    label_map: Annotated[str | None, typer.Option(metavar="OLD=NEW,...", help=_MAP_HELP)] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    lenient: LenientOption = False,
    offsets: OffsetsOption = None,
    unmarked: UnmarkedOption = None,
) -> None:
    """Convert a corpus to another format, and split it if asked."""
    from ..corpus.converting import parse_shares, plan_outputs, write_parts

    shares = None if split is None else parse_shares(split)
    written_as, paths = plan_outputs(output, to, len(shares) if shares else None)
    check_outputs(paths, [source], strict=True)
    records = read_records(source, format, encoding, lenient, offsets, unmarked)
    if label_map:
        records = _relabel(records, label_map)
    files = write_parts(records, paths, written_as, shares=shares, seed=seed, lang=lang)
    for path, part in files.items():
        entities = sum(len(record.spans or ()) for record in part)
        typer.echo(f"Wrote {path}: {len(part):,} texts, {entities:,} entities.", err=True)


def _relabel(records: list[Record], option: str) -> list[Record]:
    from ..core.labels import parse_label_map, relabel
    from ..files.findings import warn

    labels = parse_label_map(option)
    if unused := set(labels) - {span.label for record in records for span in record.spans or ()}:
        warn(f"--label-map names {', '.join(sorted(unused))}, which the corpus does not have.")
    return [relabel(record, labels) for record in records]
