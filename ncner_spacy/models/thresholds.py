"""Find a pipeline's `ncner` components and set the score that an entity needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.extension import DEFAULT_KEY

if TYPE_CHECKING:
    from spacy.language import Language

Threshold = float | Mapping[str, float]

_FACTORY = "ncner"


def ncner_pipes(nlp: "Language") -> list[Any]:
    """The pipeline's enabled `ncner` components, in order."""
    return [pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory == _FACTORY]


def rule_pipes(nlp: "Language") -> list[Any]:
    """The `ncner_rules` components, which have `labels` and a `threshold` too."""
    return [pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory == "ncner_rules"]


def scored_pipes(nlp: "Language") -> list[Any]:
    """The components that write `doc._.ncner`, and not some other key."""
    return [
        pipe
        for name, pipe in nlp.pipeline
        if nlp.get_pipe_meta(name).factory == _FACTORY
        and nlp.get_pipe_config(name).get("spans_key", DEFAULT_KEY) == DEFAULT_KEY
    ]


def set_threshold(nlp: "Language", threshold: Threshold | None) -> None:
    """Set the least score of an entity in each of our components in `nlp`, in place.

    threshold: A number, or a dict by label, in which other labels keep their own.
    Raises InputError for an unknown label, or a pipeline that has none of our components.
    """
    if threshold is None:
        return
    pipes = [*ncner_pipes(nlp), *rule_pipes(nlp)]
    if not pipes:
        raise InputError(
            "--threshold needs a pipeline with an ncner component, since others give no scores.",
            remedy="Leave it out for this pipeline.",
        )
    if isinstance(threshold, Mapping):
        known = {label for pipe in pipes for label in pipe.labels}
        if unknown := sorted(threshold.keys() - known):
            raise InputError(
                f"--threshold names {', '.join(unknown)}, but the model's labels are "
                f"{', '.join(sorted(known))}.",
                remedy="Use those, before any renaming.",
            )
    for pipe in pipes:
        pipe.threshold = _merged(pipe, threshold) if isinstance(threshold, Mapping) else threshold


def _merged(pipe: Any, given: Mapping[str, float]) -> dict[str, float]:
    own = pipe.threshold
    if not isinstance(own, Mapping):
        own = {} if own is None else dict.fromkeys(pipe.labels, own)
    return {**own, **{label: given[label] for label in pipe.labels if label in given}}


@contextmanager
def lowered(pipes: Sequence[Any], floor: float) -> Iterator[None]:
    """Lower thresholds for the length of a run, and put them back however it ends."""
    own = [pipe.threshold for pipe in pipes]
    try:
        for pipe in pipes:
            pipe.threshold = floor
        yield
    finally:
        for pipe, threshold in zip(pipes, own, strict=True):
            pipe.threshold = threshold
