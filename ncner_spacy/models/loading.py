"""Load a spaCy pipeline by name or folder, and say what to do where it is missing."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, InputWarning
from ..core.pytorch import require_pytorch

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_MODEL = "zh_ncner"
FULL_MODEL = "zh_ncner_full"


def load_pipeline(name: str | Path, config: dict[str, Any] | None = None) -> "Language":
    """The pipeline in a folder or a package, with the settings in `config` over its own.

    A folder comes before a package of the same name. That of a training run stands for its best
    model. Raises InputError where there is neither.
    """
    import spacy

    folder, installed = _saved_in(Path(name)), _is_installed(name)
    if folder and installed:
        message = f"{name} is both a folder here and an installed package. The folder is used."
        warnings.warn(message, InputWarning, stacklevel=2)
    if not folder and not installed and not str(name).startswith("blank:"):
        raise _missing(str(name))
    try:
        return spacy.load(folder or str(name), config=config or {})
    except InputError:
        raise
    except (OSError, ImportError, ValueError) as error:
        if "spacy-transformers" in str(error) or "'transformer'" in str(error):
            require_pytorch(f"{name} has a transformer, so it")
        raise InputError(f"the pipeline cannot be loaded: {error}", name) from error


def pipeline_folder(name: str | Path) -> Path | None:
    """The saved pipeline that `load_pipeline` reads for `name`, in a package too, or None."""
    folder = _saved_in(Path(name))
    if folder or not (package := _package_folder(name)):
        return folder
    return next((path.parent for path in sorted(package.glob("*/config.cfg"))), None)


def pipeline_files(names: Iterable[str | Path | None]) -> Iterator[Path]:
    """The files of these pipelines, which no output may replace. None is skipped."""
    for name in filter(None, names):
        if folder := _saved_in(Path(name)):
            patterns = ("config.cfg", "meta.json", "tokenizer", "*/**/*")
            yield from filter(Path.is_file, chain(*map(folder.glob, patterns)))
        elif package := _package_folder(name):
            yield from filter(Path.is_file, package.rglob("*"))


def _package_folder(name: str | Path) -> Path | None:
    spec = find_spec(str(name)) if _is_installed(name) else None
    return Path(spec.origin).parent if spec and spec.origin else None


def _saved_in(path: Path) -> Path | None:
    saved = (folder for folder in (path / "model-best", path) if (folder / "meta.json").is_file())
    return next((folder for folder in saved if (folder / "config.cfg").is_file()), None)


def _is_installed(name: str | Path) -> bool:
    from spacy.util import is_package

    return str(name).isidentifier() and is_package(str(name))


def _missing(name: str) -> InputError:
    if name in (DEFAULT_MODEL, FULL_MODEL):
        install, otherwise = f"./assets/{name}", "name another pipeline"
        if name == FULL_MODEL and _is_installed(DEFAULT_MODEL):
            otherwise = f"use {DEFAULT_MODEL}, which has fewer labels"
        elif name == FULL_MODEL:
            install = f"./assets/{DEFAULT_MODEL} {install}"
        remedy = f"In a clone of ncner_spacy, run `pip install {install}`, or {otherwise}."
        return InputError(f"The {name} pipeline is not installed.", remedy=remedy)
    return InputError(
        f"{name} is neither an installed spaCy pipeline nor a folder with a saved one.",
        remedy=f"For one of spaCy's own, run `python -m spacy download {name}`.",
    )


def use_gpu(gpu_id: int) -> None:
    """Honour --gpu-id. Call it before a pipeline is loaded."""
    if gpu_id < 0:
        return
    require_pytorch("A GPU")
    import spacy
    from thinc.compat import has_cupy

    remedy = "Leave out --gpu-id to run on the CPU."
    if not has_cupy and sys.platform != "darwin":
        remedy = (
            "In a clone of ncner_spacy, run `pip install '.[gpu]'`, which is for CUDA 13. For "
            f"CUDA 12, install cupy-cuda12x. {remedy}"
        )
    try:
        spacy.require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise InputError(f"GPU {gpu_id} cannot be used: {error}.", remedy=remedy) from error
