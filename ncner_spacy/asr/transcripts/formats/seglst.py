"""SegLST, which meeteval and the CHiME challenges use: a JSON list of sessions' segments."""

from ..json_paths import dig, name_at, text_at
from ..pieces import Piece, file_name, recordings
from ..transcript import Transcript
from ..transcript_file import TranscriptFile


def is_seglst(file: TranscriptFile) -> bool:
    return isinstance(dig(file.first, "words"), str) and bool(
        name_at(file.first, "session_id|session")
    )


def read_seglst(file: TranscriptFile) -> list[Transcript]:
    pieces = []
    for line, segment in file.values:
        times = (dig(segment, key) for key in ("start_time", "end_time"))
        # CHiME-5 has a time for each device.
        start, end = (
            file.seconds(dig(t, "original") if isinstance(t, dict) else t, line) for t in times
        )
        piece = Piece(text_at(segment, "words"), start, end, name_at(segment, "speaker"), line)
        pieces.append((name_at(segment, "session_id|session") or file_name(file), piece))
    return recordings(file, pieces)
