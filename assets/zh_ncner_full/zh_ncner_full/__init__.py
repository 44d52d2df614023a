"""The full pipeline, on the weights of zh_ncner. Load it with spacy.load("zh_ncner_full")."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spacy.language import Language

from ncner_spacy import InputError

__all__ = ["load"]


def load(**overrides: Any) -> Language:
    """The pipeline, with the `config`, `exclude` and other arguments of `spacy.load`."""
    from ncner_spacy.pipeline.shared_weights import load_with_heads

    base = find_spec("zh_ncner")
    if base is None or base.origin is None:
        raise InputError(
            "zh_ncner_full needs the weights of zh_ncner, which is not installed.",
            remedy="In a clone of ncner_spacy, run `pip install ./assets/zh_ncner`.",
        )
    pipeline = Path(base.origin).with_name("pipeline")
    return load_with_heads(Path(__file__).parent, pipeline, rename={"PER": "PERSON"}, **overrides)
