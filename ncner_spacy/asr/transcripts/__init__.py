"""Transcripts in, from the files that toolkits and vendors write."""

from .both_sides import Hypotheses, read_both_sides
from .format_table import FORMATS
from .transcript import Choice, Segment, Transcript
from .transcript_reading import read_keywords, read_transcripts

__all__ = [
    "FORMATS",
    "Choice",
    "Hypotheses",
    "Segment",
    "Transcript",
    "read_both_sides",
    "read_keywords",
    "read_transcripts",
]
