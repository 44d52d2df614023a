"""Whether PyTorch is there, which a light install leaves out."""

from .errors import InputError

_FULL_INSTALL = "In a clone of ncner_spacy, run `pip install .`, which adds it."


def has_pytorch() -> bool:
    from thinc.compat import has_torch

    return has_torch


def require_pytorch(job: str, otherwise: str = "") -> None:
    """Raise InputError in a light install. `job` starts the sentence, and `otherwise` is one."""
    if not has_pytorch():
        remedy = f"{_FULL_INSTALL} {otherwise}".strip()
        raise InputError(f"{job} needs PyTorch, which is not installed.", remedy=remedy)
