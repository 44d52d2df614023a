"""Read transcripts in any format, from a file or from a folder of files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...core.errors import InputError
from ...core.records import Record
from ...files.findings import Malformed
from ...files.folders import files_under
from ...files.name_lists import read_name_list
from .audio_names import MEDIA
from .format_table import FORMAT_TABLE, detect, format_name
from .formats.plain import warn_of_a_doubtful_id
from .matching import known_ids
from .pieces import file_name
from .structure import refuse_structure
from .transcript import Transcript
from .transcript_file import Side, TranscriptFile

_NOT_TRANSCRIPTS = re.compile(
    r"(?i)(?:readme|licen[cs]e)(?:\.\w+)?|thumbs\.db|desktop\.ini|.*\.(?:wer_tag|norm)\.json"
    rf"|~\$.*|.*{MEDIA}"
)
#: Any text can be read as one of these, so they are checked where they were only detected.
_GUESSES = ("aishell-ner", "dialogue", "kaldi", "text")


def read_transcripts(
    path: str | Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    references: Sequence[Record] = (),
    punctuation: bool = True,
    side: Side | None = None,
    field: str | None = None,
    id_field: str | None = None,
    lenient: bool = False,
) -> list[Transcript]:
    """The transcripts in a file, or in the files of a folder. Raises InputError for bad input.

    format, encoding: Overrule what is detected.
    references: Given when reading hypotheses. They tell ids from words, and the times to ignore.
    punctuation: False leaves out the punctuation column of a .nlp file.
    side: `reference` or `hypothesis`, for a file that has both. `references` imply the second.
    field, id_field: The key or column of the text and of the id, where they cannot be told.
    lenient: Leave out bytes that cannot be decoded, with a warning.
    """
    if side not in (None, "reference", "hypothesis"):
        raise InputError(f"side is reference or hypothesis, not {side!r}.")
    side = side or ("hypothesis" if references else None)
    settings = TranscriptFile(
        Path(path),
        encoding=encoding,
        lenient=lenient,
        punctuation=punctuation,
        references=references,
        known_ids=known_ids(references),
        side=side or ("reference" if field else None),
        reference_field=None if side == "hypothesis" else field,
        hypothesis_field=field if side == "hypothesis" else None,
        id_fields=[id_field] if id_field else [],
    )
    return [found for file in open_files(settings, format) for found in read_file(file, format)]


def read_keywords(path: str | Path, encoding: str | None = None) -> list[str]:
    """The phrases of a hotword list, in order, without its comments, boosts and labels.

    `encoding` is detected where it is None. Raises InputError for a list with no phrases.
    """
    listed = read_name_list(path, encoding=encoding, hotwords=True)
    if not listed:
        remedy = "Write one word or phrase on each line."
        raise InputError("there are no keywords.", path, remedy=remedy)
    return [keyword.name for keyword in listed]


def open_files(settings: TranscriptFile, format: str | None) -> Iterator[TranscriptFile]:
    """The file at `settings.path`, or each file of that folder with the same settings."""
    if not settings.path.is_dir():
        yield settings
        return
    for path in _files(settings.path, format_name(format)):
        yield replace(settings, path=path, in_folder=True)


def read_file(file: TranscriptFile, format: str | None) -> list[Transcript]:
    """The transcripts of one file, in the named format or else in the detected one."""
    named = format_name(format)
    binary = (named or file.suffix) == "spacy" or (file.is_workbook and named in (None, "sheet"))
    if not binary and not file.has_values:
        file.refuse_bad_bytes(file.text)
    name = named or detect(file)
    if file.both_sides and not FORMAT_TABLE[name].both_sides:
        remedy = "Give the hypotheses too: ncner asr REF HYP."
        raise file.error(f"the file is `{name}`, which holds one side only.", remedy=remedy)
    try:
        transcripts = list(FORMAT_TABLE[name].read(file))
    except Malformed as fault:
        raise fault.error(file.path, None) from None
    # JSON may have bad bytes in a field that is not scored, as whisper.cpp's tokens do.
    for transcript in transcripts if binary or file.has_values else ():
        file.refuse_bad_bytes(transcript.text + (transcript.id or ""))
    if not named and name in _GUESSES:
        refuse_structure(file, transcripts, name)
        if name == "text":
            warn_of_a_doubtful_id(file)
    if file.in_folder and len(transcripts) == 1 and transcripts[0].id != file_name(file):
        transcripts = [replace(t, other_ids=(*t.other_ids, file_name(file))) for t in transcripts]
    return [t if t.format == name else replace(t, format=name) for t in transcripts]


def _files(folder: Path, format: str | None) -> list[Path]:
    files = [file for file in files_under(folder) if not _NOT_TRANSCRIPTS.fullmatch(file.name)]
    if not files:
        raise InputError("the folder has no transcripts.", folder, remedy="Check the path.")
    # A Kaldi data folder, or the output of FunASR or ESPnet.
    if folder / "text" in files and {folder / "wav.scp", folder / "token"}.intersection(files):
        return [folder / "text"]
    # Whisper writes each recording in several formats, and a named format chooses among them.
    suffixes = FORMAT_TABLE[format].suffixes if format else ()
    return [file for file in files if file.suffix.lower()[1:] in suffixes] or files
