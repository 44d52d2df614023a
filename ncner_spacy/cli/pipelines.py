"""Load the pipelines that `evaluate` and `invariance` compare."""

import warnings
from typing import TYPE_CHECKING

from ..core.errors import InputWarning
from ..models.loading import DEFAULT_MODEL, load_pipeline, use_gpu
from .options import parse_threshold

if TYPE_CHECKING:
    from spacy.language import Language


def load_models(
    names: list[str] | None, threshold: str | None, gpu_id: int
) -> list[tuple[str, "Language"]]:
    """Load every pipeline before the first is run, so that a wrong name costs no run."""
    from ..models.thresholds import ncner_pipes, set_threshold

    wanted = parse_threshold(threshold)
    use_gpu(gpu_id)
    models = [(name, load_pipeline(name)) for name in names or [DEFAULT_MODEL]]
    any_scored = any(ncner_pipes(nlp) for _, nlp in models)
    for name, nlp in models:
        if wanted is not None and any_scored and not ncner_pipes(nlp):
            message = f"{name} gives no scores, so --threshold does not apply to it."
            warnings.warn(message, InputWarning, stacklevel=2)
        else:
            set_threshold(nlp, wanted)
    return models
