"""Read transcripts in any format, from a file or from a folder of files."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ...core.errors import InputError
from ...core.records import Record
from ...corpus import read_text
from ...files.name_lists import read_name_list
from . import kaldi, nist, rev, structured, subtitles
from .transcript import Transcript, TranscriptFile

_READERS: dict[str, Callable[[TranscriptFile], Iterable[Transcript]]] = {
    "aishell-ner": kaldi.read_aishell,
    "ctm": nist.read_ctm,
    "jsonl": structured.read_jsonl,
    "kaldi": kaldi.read_kaldi,
    "lines": kaldi.read_numbered_lines,
    "nlp": rev.read_nlp,
    "srt": subtitles.read_subtitles,
    "stm": nist.read_stm,
    "text": kaldi.read_plain,
    "vtt": subtitles.read_subtitles,
    "whisper": structured.read_whisper,
}
FORMATS = tuple(sorted([*_READERS, "spacy"]))

_ALIASES = {"aishell": "aishell-ner", "docbin": "spacy", "plain": "text", "txt": "text"}
_OWN_SUFFIX = ("ctm", "jsonl", "nlp", "spacy", "srt", "stm", "vtt")
_SUFFIXES = {name: name for name in _OWN_SUFFIX} | {"whisper": "json", "text": "txt"}
_NOT_TRANSCRIPTS = re.compile(
    r"(?i)(?:readme|licen[cs]e)(?:\.\w+)?|thumbs\.db|desktop\.ini|.*\.(?:wer_tag|norm)\.json"
    r"|.*\.(?:wav|mp[34]|m4a|flac|ogg|opus|aac|wma|webm|mkv|mov|sph)"
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:["}]|$)')


def read_transcripts(
    path: str | Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    references: Sequence[Record] = (),
    punctuation: bool = True,
) -> list[Transcript]:
    """The transcripts in a file, or in the files of a folder.

    `format` and `encoding` overrule what is detected.
    `references`, when reading hypotheses, tell ids from first words, and which times to ignore.
    `punctuation=False` leaves out the punctuation column of a .nlp file.
    """
    path = Path(path)
    name = format and _ALIASES.get(format.lower(), format.lower())
    if name and name not in FORMATS:
        raise InputError(
            f"{format!r} is not a transcript format.", remedy=f"Use one of {', '.join(FORMATS)}."
        )
    transcripts = []
    for member in _files(path, name) if path.is_dir() else [path]:
        found = name or next((s for s in _OWN_SUFFIX if member.suffix.lower() == f".{s}"), None)
        read: Iterable[Transcript]
        if found == "spacy":
            read = structured.read_docbin(member)
        else:
            text = read_text(member, encoding)
            file = TranscriptFile(member, text, path.is_dir(), punctuation, references)
            found = found or _detect(file)
            read = _READERS[found](file)
        transcripts += [replace(transcript, format=found) for transcript in read]
    return transcripts


def read_keywords(path: str | Path, encoding: str | None = None) -> list[str]:
    """The phrases of a hotword list, in order, without its comments, boosts and labels.

    `encoding` is detected where it is None. Raises InputError for a list with no phrases.
    """
    listed = read_name_list(path, encoding=encoding, hotwords=True)
    if not listed:
        remedy = "Write one word or phrase on each line."
        raise InputError("there are no keywords.", path, remedy=remedy)
    return [keyword.name for keyword in listed]


def _files(folder: Path, format: str | None) -> list[Path]:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not _NOT_TRANSCRIPTS.fullmatch(file.name)
        and not any(part.startswith((".", "__")) for part in file.relative_to(folder).parts)
    ]
    if not files:
        raise InputError("the folder has no transcripts.", folder, remedy="Check the path.")
    if {folder / "text", folder / "wav.scp"} <= set(files):
        return [folder / "text"]  # a Kaldi data folder
    # Whisper writes each recording in several formats, and a named format chooses among them.
    chosen = [file for file in files if file.suffix.lower() == f".{_SUFFIXES.get(format or '')}"]
    return chosen or files


def _detect(file: TranscriptFile) -> str:
    head = [line for _, line in islice(file.rows(comment=";;"), 50)]
    if _JSON.match(file.text) or file.path.suffix.lower() == ".json":
        return "whisper" if structured.is_whisper(file) else "jsonl"
    if head and head[0].startswith("WEBVTT"):
        return "vtt"
    if any(map(subtitles.TIMING.fullmatch, head[:5])):
        return "srt"
    if any(map(rev.HEADER.fullmatch, head[:1])):
        return "nlp"
    for name, pattern in (("stm", nist.STM_LINE), ("ctm", nist.CTM_LINE)):
        # A sentence can hold two numbers in a row, so the times must have decimals somewhere.
        timed = [line for line in head if pattern.fullmatch(line) and re.search(r"\d\.\d", line)]
        if 2 * len(timed) > max(len(head), 2):
            return name
    return kaldi.detect_line_format(file)
