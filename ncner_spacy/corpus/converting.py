"""From one corpus to another file, or to a file for each split."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.records import Record
from .docs import guess_language
from .formats.brat import sibling
from .splitting import split_corpus
from .writing import output_format, write_files

SPLITS = ("train", "dev", "test")

_SUFFIXES = {"doccano": "jsonl", "label-studio": "json"}


def parse_shares(text: str) -> list[float]:
    """Read `80,10,10`, `0.9,0.1` or `8:1:1`."""
    fields = text.translate(str.maketrans(":/，", ",,,", "% ")).split(",")
    try:
        shares = [float(field) for field in fields]
    except ValueError:
        shares = []
    if len(shares) not in (2, 3):
        fix = "Give the shares of train, dev and perhaps test, as in 80,10,10."
        raise InputError(f"--split cannot read {text!r}.", remedy=fix)
    return shares


def plan_outputs(output: Path, format: str | None, parts: int | None) -> tuple[str, list[Path]]:
    """The format and the files to write. Splits go into a folder, or beside a file's name."""
    if parts is None:
        return output_format(output, format), [output]
    if output.is_dir() or not output.suffix:
        format = output_format(output, format or "spacy")
        return format, [
            output / f"{name}.{_SUFFIXES.get(format, format)}" for name in SPLITS[:parts]
        ]
    paths = [output.with_suffix(f".{name}{output.suffix}") for name in SPLITS[:parts]]
    return output_format(output, format), paths


def protect_input(source: Path, outputs: Sequence[Path]) -> None:
    """Refuse an output that is the input, under any name, or lies in the input's folder."""
    inputs = list(source.rglob("*")) if source.is_dir() else [source]
    if source.is_file() and (annotations := sibling(source, ".ann")):
        inputs += filter(None, [annotations, sibling(source, ".txt")])
    for output in outputs:
        if output.is_file() and any(file.exists() and output.samefile(file) for file in inputs):
            raise InputError(
                "this file is also the input.", output, remedy="Write to another file."
            )
        if source.is_dir() and output.resolve().is_relative_to(source.resolve()):
            cause = "this is inside the input's folder, and would be read as part of that corpus."
            raise InputError(cause, output, remedy="Write to another folder.")


def write_parts(
    records: Sequence[Record],
    paths: Sequence[Path],
    format: str,
    *,
    shares: Sequence[float] | None = None,
    seed: int = 0,
    lang: str | None = None,
) -> dict[Path, list[Record]]:
    """Write all of the files or none, and return what each holds. A share of 0 gets no file."""
    parts = [list(records)] if shares is None else split_corpus(records, shares, seed=seed)
    files = {path: part for path, part in zip(paths, parts, strict=True) if part}
    write_files(files, format, lang or guess_language(records))
    return files
