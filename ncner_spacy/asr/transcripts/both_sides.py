"""Read the references and the hypotheses together, so that each helps to read the other."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError, locate
from ...files.findings import warn
from .format_table import FORMAT_TABLE
from .matching import known_ids
from .pieces import join, pieces_of
from .transcript import Transcript
from .transcript_file import TranscriptFile
from .transcript_reading import open_files, read_file


class Hypotheses(NamedTuple):
    """One recogniser's transcripts, and where they were read."""

    path: Path
    #: The key or column that was named for them, or None.
    field: str | None
    transcripts: list[Transcript]


def read_both_sides(
    reference: str | Path,
    hypotheses: Sequence[str | Path] = (),
    *,
    format: str | None = None,
    reference_format: str | None = None,
    encoding: str | None = None,
    reference_encoding: str | None = None,
    reference_field: str | None = None,
    hypothesis_fields: Sequence[str] = (),
    id_fields: Sequence[str] = (),
    lenient: bool = False,
    punctuation: bool = True,
) -> tuple[list[Transcript], list[Hypotheses]]:
    """The references, and each recogniser's hypotheses, as `ncner asr` reads them.

    reference: A file or a folder. With no `hypotheses`, it holds both sides.
    hypotheses: A file or a folder for each recogniser.
    hypothesis_fields: One for every file, one for each file, or several of one file.
    id_fields: A file takes the first of them that it has.
    The other options are those of `read_transcripts`. Raises InputError for bad input.
    """
    sources = _sources(list(map(Path, hypotheses)) or [Path(reference)], hypothesis_fields)
    shared = TranscriptFile(
        Path(reference), lenient=lenient, punctuation=punctuation, id_fields=id_fields
    )
    settings = replace(
        shared,
        encoding=reference_encoding or encoding,
        side="reference",
        both_sides=not hypotheses,
        reference_field=reference_field,
        hypothesis_field=None if hypotheses else sources[0][1],
    )
    reference_format = reference_format or format
    references, opened = [], []
    for file in open_files(settings, reference_format):
        references += read_file(file, reference_format)
        opened += [] if hypotheses else [file]
    if not references:
        raise InputError("there are no transcripts.", reference, remedy="Check the file.")
    _check_field(references, reference_field, "--reference-field")
    systems, known = [], known_ids(references)
    for path, field in sources:
        files = (
            map(copy, opened)
            if opened
            else open_files(replace(shared, path=path, encoding=encoding), format)
        )
        heard = []
        for file in files:
            file.side, file.hypothesis_field, file.references = "hypothesis", field, references
            file.known_ids = known
            heard += read_file(file, format if hypotheses else reference_format)
        systems.append(Hypotheses(path, field, heard))
    everything = [transcript for system in systems for transcript in system.transcripts]
    _check_field(everything, next(iter(hypothesis_fields), None), "--hypothesis-field")
    _check_field(references + everything, next(iter(id_fields), None), "--id-field")
    if not (reference_format or settings.path.is_dir()) and _starts_with_the_id(
        references, everything
    ):
        references = read_file(settings, "text")
    if not _has_channels(everything) and everything:
        references = _mixed(references, "the hypotheses have")
    if not _has_channels(references):
        systems = [
            s._replace(transcripts=_mixed(s.transcripts, "the reference has")) for s in systems
        ]
    return references, systems


def _sources(paths: Sequence[Path], fields: Sequence[str]) -> list[tuple[Path, str | None]]:
    if len(paths) == len(fields):
        return list(zip(paths, fields, strict=True))
    if len(paths) > 1 and len(fields) > 1:
        raise InputError(f"give --hypothesis-field once, or once for each of {len(paths)} HYP.")
    named: Sequence[str | None] = fields or (None,)
    return [(path, field) for path in paths for field in named]


def _check_field(transcripts: Sequence[Transcript], field: str | None, flag: str) -> None:
    formats = {str(transcript.format) for transcript in transcripts}
    if field and formats and not any(FORMAT_TABLE[name].has_fields for name in formats):
        cause = f"the file is `{min(formats)}`, which has no keys or columns to choose from."
        raise InputError(cause, transcripts[0].path, remedy=f"Drop {flag}, or check --format.")


def _starts_with_the_id(references: Sequence[Transcript], heard: Sequence[Transcript]) -> bool:
    """A lone line's first word is no id where it was heard: `mp3 播放器`, `mp3播放器`."""
    if len(references) != 1 or references[0].format != "kaldi" or not heard:
        return False
    word = str(references[0].id).casefold()
    return all(not found.named and found.text.casefold().startswith(word) for found in heard)


def _has_channels(transcripts: Sequence[Transcript]) -> bool:
    return any(transcript.channel is not None for transcript in transcripts)


def _mixed(transcripts: list[Transcript], other_side: str) -> list[Transcript]:
    """Each recording's channels as one text in time order, for a side that has no channels."""
    if not _has_channels(transcripts):
        return transcripts
    recordings = defaultdict(list)
    for index, transcript in enumerate(transcripts):
        recordings[transcript.id or index].append(transcript)
    mixed = []
    for channels in recordings.values():
        distinct = len({transcript.channel for transcript in channels}) == len(channels)
        if len(channels) == 1 or not distinct or any(c.spans is not None for c in channels):
            mixed += channels
            continue
        # Azure gives mono audio that was saved as stereo two equal channels.
        unlike = {transcript.text: transcript for transcript in channels}.values()
        whole = join(
            [
                piece._replace(speaker=piece.speaker or transcript.channel)
                for transcript in unlike
                for piece in pieces_of(transcript)
            ]
        )
        mixed.append(
            replace(
                channels[0],
                channel=None,
                text=whole.text,
                segments=whole.segments,
                choices=whole.choices,
            )
        )
    if len(mixed) < len(transcripts):
        cause = f"{other_side} no channels, so those of this side are joined."
        warn(locate(cause, transcripts[0].path))
    return mixed
