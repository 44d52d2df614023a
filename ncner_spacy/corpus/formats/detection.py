"""Tell a text file's format from its first lines."""

import re

from ...core.errors import InputError, quote
from ...files.lines import LINE_END
from .aishell import UTTERANCE
from .brat import TEXT_BOUND
from .column_layout import infer_layout
from .msra import CHUNK_END

_JSON = re.compile(r'\s*(\[\s*)?(\{\s*(["\'}]|$)|\[\s*["\[]|\]\s*$)|\s*\[\s*$')
_MARKED = re.compile(r"\[[^\[\]]+\]|\([^()]+\)|<[^<>]+>")
_HEAD_CHARACTERS = 200_000
_HEAD_LINES = 400


def detect_format(text: str, path: str | None) -> str:
    """`json`, which the keys then narrow down, or the name of a format that is not JSON."""
    head = LINE_END.split(text.lstrip("\r\n")[:_HEAD_CHARACTERS])
    lines = [line[:2000] for line in head if line.strip(" \t,;|")][:_HEAD_LINES]
    if not lines:
        raise InputError("the file is empty.", path, remedy="Name a file with annotated text.")
    if any(map(_JSON.match, lines[:6])) and infer_layout(lines)[1] < 0.5:
        return "json"
    utterances = [match[2] for line in lines if (match := UTTERANCE.fullmatch(line)) and match[2]]
    rows = [line for line in lines if not line.startswith("#")] or lines
    shares = {
        "columns": infer_layout(rows)[1],
        "msra": sum(map(_has_chunks, lines)) / len(lines),
        "brat": any(TEXT_BOUND.fullmatch(line) for line in lines) * _share_of_brat(lines),
        "aishell-ner": any(map(_MARKED.search, utterances)) * len(utterances) / len(lines),
    }
    best, second = sorted(shares, key=lambda name: -shares[name])[:2]
    if shares[best] >= 0.3 and (shares[best] > shares[second] or best == "brat"):
        return best
    if shares[best] >= 0.3:
        cause = f"the lines can be read as {best} or as {second}."
        remedy = "Choose with --format."
    elif 2 * len(utterances) > len(lines):
        cause = (
            "the lines are ids and texts with no entity marked, so this may be a plain transcript."
        )
        remedy = "If it is annotated, pass --format aishell-ner."
    else:
        cause = (
            f"no annotation was recognised in lines such as {quote(lines[0])}. A column file needs "
            "a token and a tag such as B-PER on each line, and brat needs its .ann file."
        )
        remedy = "Name the format with --format, or use `ncner tag` for plain text."
    raise InputError(cause, path, remedy=remedy)


def _has_chunks(line: str) -> bool:
    return any(tag.lower() in ("o", "nr", "ns", "nt") for tag in CHUNK_END.findall(line))


def _share_of_brat(lines: list[str]) -> float:
    return sum(bool(re.match(r"[TREAMN#]\d+\s|\*\s", line)) for line in lines) / len(lines)
