"""What a speech recogniser's errors do to entities, for any spaCy pipeline."""

from .counts import LabelCounts
from .results import AsrResult, DamagedEntity, SystemScore
from .scoring import score_asr, score_pairs
from .significance import Comparison
from .tagging import Tagger
from .transcripts import FORMATS, Transcript, read_keywords, read_transcripts
from .utterances import EntityResult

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
    "read_keywords",
    "read_transcripts",
    "score_asr",
    "score_pairs",
]
