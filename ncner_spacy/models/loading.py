"""Load a spaCy pipeline by name or folder, and say what to do where it is missing."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_MODEL = "zh_ncner"


def load_pipeline(name: str | Path, config: dict[str, Any] | None = None) -> "Language":
    """The folder of a training run stands for its best model."""
    import spacy

    name = str(name)
    known = name.startswith("blank:") or spacy.util.is_package(name)
    if not known and (Path(name) / "model-best").is_dir():
        name = str(Path(name) / "model-best")
    if not known and not (Path(name) / "config.cfg").is_file():
        raise _missing(name)
    try:
        return spacy.load(name, config=config or {})
    except InputError:
        raise
    except (OSError, ImportError, ValueError) as error:
        raise InputError(f"the pipeline cannot be loaded: {error}", name) from error


def _missing(name: str) -> InputError:
    if name == DEFAULT_MODEL:
        return InputError(
            f"The {name} pipeline is not installed.",
            remedy="In a clone of ncner_spacy, run `pip install ./assets/zh_ncner`, "
            "or name another pipeline.",
        )
    return InputError(
        f"{name} is neither an installed spaCy pipeline nor a folder with a config.cfg.",
        remedy=f"For one of spaCy's own, run `python -m spacy download {name}`.",
    )


def use_gpu(gpu_id: int) -> None:
    """Honour --gpu-id. Call it before a pipeline is loaded."""
    if gpu_id < 0:
        return
    import spacy

    try:
        spacy.require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise InputError(
            f"GPU {gpu_id} cannot be used: {error}.", remedy="Leave out --gpu-id to run on the CPU."
        ) from error
