"""Load a spaCy pipeline by name or folder, and say what to do where it is missing."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_MODEL = "zh_ncner"


def load_pipeline(name: str | Path, config: dict[str, Any] | None = None) -> "Language":
    import spacy

    name = str(name)
    known = name.startswith("blank:") or spacy.util.is_package(name)
    if not known and not (Path(name) / "config.cfg").is_file():
        raise InputError(_missing(name))
    try:
        return spacy.load(name, config=config or {})
    except InputError:
        raise
    except (OSError, ImportError, ValueError) as error:
        raise InputError(f"the pipeline cannot be loaded: {error}", name) from error


def _missing(name: str) -> str:
    if name == DEFAULT_MODEL:
        return (
            f"The {name} pipeline is not installed. In a clone of ncner_spacy, run "
            "`pip install ./assets/zh_ncner`, or name another pipeline with --model."
        )
    if (Path(name) / "model-best").is_dir():
        return f"{name} holds a training run, not a pipeline. Use {Path(name) / 'model-best'}."
    return (
        f"{name} is neither an installed spaCy pipeline nor a folder with a config.cfg. "
        f"For one of spaCy's own, run `python -m spacy download {name}`."
    )
