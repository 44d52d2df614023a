"""Whether PyTorch is there, which a light install leaves out."""

from functools import cache
from importlib.util import find_spec

from .errors import InputError

FULL_INSTALL = "In a clone of ncner_spacy, run `pip install .`, which adds it."


@cache
def has_pytorch() -> bool:
    return find_spec("torch") is not None


def require_pytorch(job: str, otherwise: str = "") -> None:
    """Raise InputError in a light install. `job` starts the sentence, and `otherwise` is one."""
    if not has_pytorch():
        remedy = f"{FULL_INSTALL} {otherwise}".strip()
        raise InputError(f"{job} needs PyTorch, which is not installed.", remedy=remedy)
