"""What a speech recogniser's errors do to entities, for any spaCy pipeline."""

from .scoring.asr_result import AsrResult, DamagedEntity, SystemScore
from .scoring.asr_run import score_asr, score_pairs
from .scoring.outcome_counts import LabelCounts
from .scoring.significance import Comparison
from .scoring.utterances import EntityResult
from .transcript_tagger import Tagger
from .transcripts import FORMATS, Transcript, read_both_sides, read_keywords, read_transcripts

__all__ = [
    "FORMATS",
    "AsrResult",
    "Comparison",
    "DamagedEntity",
    "EntityResult",
    "LabelCounts",
    "SystemScore",
    "Tagger",
    "Transcript",
    "read_both_sides",
    "read_keywords",
    "read_transcripts",
    "score_asr",
    "score_pairs",
]
