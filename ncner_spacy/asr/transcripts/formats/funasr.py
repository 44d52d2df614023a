"""FunASR's results, as JSON or printed: records with a `key`, and perhaps `sentence_info`."""

from collections.abc import Iterator
from dataclasses import replace

from ..field_rows import read_rows
from ..json_paths import dig, list_at, name_at, text_at
from ..pieces import Piece, cut_up, file_name, join
from ..transcript import Transcript
from ..transcript_file import TranscriptFile
from .manifest import json_rows

_SENTENCES = "sentence_info|sentences"


def is_funasr(file: TranscriptFile) -> bool:
    value = file.first
    marked = dig(value, "key") is not None or dig(value, "sentence_info") is not None
    return marked and dig(value, "spans") is None


def read_funasr(file: TranscriptFile) -> Iterator[Transcript]:
    rows, fields = json_rows(file)
    for (line, row), transcript in zip(rows, read_rows(rows, fields, join=False), strict=True):
        sentences = [
            Piece(
                text_at(sentence, "text|sentence"),
                file.seconds(dig(sentence, "start"), line, 1000),
                file.seconds(dig(sentence, "end"), line, 1000),
                name_at(sentence, "spk"),
            )
            for sentence in list_at(row, _SENTENCES)
        ]
        if sentences:
            joined = join(cut_up(Piece(transcript.text, line=line), sentences))
            transcript = replace(transcript, text=joined.text, segments=joined.segments)
        # Audio that is given as an array gets a random key.
        if len(rows) == 1 and (transcript.id or "rand_key_").startswith("rand_key_"):
            transcript = replace(transcript, id=file_name(file), named=file.in_folder)
        yield transcript
