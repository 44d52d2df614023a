"""Transcripts in, one module a family of formats."""

from .reading import FORMATS, read_keywords, read_transcripts
from .transcript import Transcript

__all__ = ["FORMATS", "Transcript", "read_keywords", "read_transcripts"]
