"""From one corpus to another file, or to a file for each split."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.records import Record
from .docs import guess_language
from .reading import load_corpus
from .splitting import split_corpus, text_key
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
    if shares is not None:
        _check_earlier_parts(files)
    write_files(files, format, lang or guess_language(records))
    return files


def _check_earlier_parts(files: dict[Path, list[Record]]) -> None:
    """A part that this split does not write, left by an earlier one, must not share its texts."""
    first = next(iter(files))
    *stem, _, suffix = first.name.split(".")
    for path in (first.with_name(".".join([*stem, name, suffix])) for name in SPLITS):
        if path in files or not path.is_file():
            continue
        try:
            earlier = {text_key(record.text) for record in load_corpus(path).records}
        except InputError:
            continue  # It is no corpus, so nothing will be scored on it.
        if shared := sum(text_key(r.text) in earlier for part in files.values() for r in part):
            cause = f"this file would stay, with {shared:,} texts that the split puts elsewhere."
            raise InputError(cause, path, remedy="Remove it, or write to another place.")
