"""Chinese NER for spaCy, with an invariance test and ASR evaluation.

Public are the names in `__all__` here and in `corpus`, `evaluation` and `asr`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core.errors import InputError, InputWarning
from .core.records import Entity, Record

if TYPE_CHECKING:
    from .pipeline.explanation import Explanation, explain
    from .workflow.correcting import correct
    from .workflow.int8_export import export_int8
    from .workflow.label_changes import LabelChange
    from .workflow.ray_data import tag_dataset
    from .workflow.redaction.redacting import redact, redact_file
    from .workflow.redaction.redaction_result import MaskedSpan, Redaction, RedactionSummary
    from .workflow.training import TrainingResult, train

__all__ = [
    "Entity",
    "Explanation",
    "InputError",
    "InputWarning",
    "LabelChange",
    "MaskedSpan",
    "Record",
    "Redaction",
    "RedactionSummary",
    "TrainingResult",
    "correct",
    "explain",
    "export_int8",
    "redact",
    "redact_file",
    "tag_dataset",
    "train",
]

# Every spaCy pipeline imports this package, so what needs PyTorch is imported on first use.
_LAZY = {
    "Explanation": "pipeline.explanation",
    "explain": "pipeline.explanation",
    "correct": "workflow.correcting",
    "export_int8": "workflow.int8_export",
    "LabelChange": "workflow.label_changes",
    **dict.fromkeys(["redact", "redact_file"], "workflow.redaction.redacting"),
    **dict.fromkeys(
        ["MaskedSpan", "Redaction", "RedactionSummary"], "workflow.redaction.redaction_result"
    ),
    "tag_dataset": "workflow.ray_data",
    "TrainingResult": "workflow.training",
    "train": "workflow.training",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)
