"""Warn where a model's labels and a corpus's do not meet, and offer the map that would help."""

import warnings
from collections.abc import Iterable, Set
from typing import TYPE_CHECKING, Any

from ..core.errors import InputWarning
from ..core.labels import LabelMap, map_label, synonym
from .thresholds import ncner_pipes, rule_pipes

if TYPE_CHECKING:
    from spacy.language import Language

_SETS_ENTS = {"ner", "beam_ner", "entity_ruler", "future_entity_ruler"}


def declared_labels(nlp: "Language", label_map: LabelMap | None) -> set[str]:
    """The entity labels that a pipeline says it can give, after the map."""
    pipes: list[Any] = [
        *ncner_pipes(nlp),
        *rule_pipes(nlp),
        *(pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory in _SETS_ENTS),
    ]
    written = {map_label(old, getattr(p, "label_map", None)) for p in pipes for old in p.labels}
    return {map_label(label, label_map) for label in written} - {""}


def warn_unmet(
    name: str, *, model: Set[str], corpus: Set[str], extra: Set[str], label_map: LabelMap | None
) -> None:
    """`extra` is the labels that only the model has, as far as they cost it anything."""
    unknown = corpus - model
    faults = []
    if unknown:
        faults.append(f"never gives the corpus's {_listed(unknown)}")
    if extra:
        faults.append(f"gives {_listed(extra)}, which the corpus never has")
    if not faults:
        return
    renames = {old: new for old in sorted(model - corpus) if (new := synonym(old, unknown))}
    drops = sorted((unknown - set(renames.values())) | (extra - renames.keys()))
    fix = {**renames, **dict.fromkeys(drops, "")}
    # The map is one step, so what the user already renames must go straight to its last name.
    fix |= {old: fix.get(new, new) for old, new in (label_map or {}).items()}
    example = ",".join(f"{old}={new}" for old, new in fix.items())
    advice = f", as in --label-map {example}" if renames or model & corpus else " with --label-map"
    message = f"{name} {', and '.join(faults)}. These count as errors. Rename or drop labels"
    warnings.warn(message + advice, InputWarning, stacklevel=3)


def _listed(labels: Iterable[str]) -> str:
    return ", ".join(sorted(labels))
