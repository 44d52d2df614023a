"""What a speech recogniser's errors do to entities, for any spaCy pipeline."""

from .correction.names import Name, NameList
from .correction.results import Ambiguity, Corrected, Correction
from .normalisation.equivalents import read_equivalents
from .scoring.asr_result import AsrResult, DamagedEntity, SystemScore
from .scoring.asr_run import score_asr, score_pairs
from .scoring.biasing import Biasing
from .scoring.confusions import Confusion
from .scoring.group_files import read_groups
from .scoring.groups import GroupScore
from .scoring.outcome_counts import LabelCounts
from .scoring.significance import Comparison
from .scoring.utterances import EntityResult
from .transcript_tagger import Tagger
from .transcripts import FORMATS, Transcript, read_both_sides, read_keywords, read_transcripts

__all__ = [
    "FORMATS",
    "Ambiguity",
    "AsrResult",
    "Biasing",
    "Comparison",
    "Confusion",
    "Corrected",
    "Correction",
    "DamagedEntity",
    "EntityResult",
    "GroupScore",
    "LabelCounts",
    "Name",
    "NameList",
    "SystemScore",
    "Tagger",
    "Transcript",
    "read_both_sides",
    "read_equivalents",
    "read_groups",
    "read_keywords",
    "read_transcripts",
    "score_asr",
    "score_pairs",
]
