"""What `ncner asr` and `ncner correct` say of the transcripts that they read."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..asr import Transcript


def announce_reading(path: Path, transcripts: Sequence["Transcript"]) -> None:
    """Say how a file was read, since a format that was detected can be the wrong one."""
    formats = ", ".join(sorted({str(transcript.format) for transcript in transcripts}))
    count = f"{len(transcripts):,} transcript{'s' * (len(transcripts) != 1)}"
    print(f"Read {path}: {count}{f' as {formats}' if formats else ''}.", file=sys.stderr)
