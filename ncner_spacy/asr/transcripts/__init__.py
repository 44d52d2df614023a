"""Transcripts in, one module a family of formats."""

from .transcript import Transcript
from .transcript_reading import FORMATS, read_keywords, read_transcripts

__all__ = ["FORMATS", "Transcript", "read_keywords", "read_transcripts"]
