"""The ready-made pipeline. Load it with spacy.load("zh_ncner")."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

__all__ = ["load"]


def load(**overrides: Any) -> Language:
    return load_model_from_path(Path(__file__).with_name("pipeline"), **overrides)
