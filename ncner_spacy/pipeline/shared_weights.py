"""Load a pipeline that is another one with new heads, such as `zh_ncner_full` on `zh_ncner`.

Its folder holds `meta.json`, `settings.cfg` with what differs from the base's config, and
`heads.safetensors`, whose metadata has the `labels` and the base's `fingerprint`.
"""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from numpy import ndarray
from safetensors import safe_open
from spacy import util
from spacy.language import Language

from ..core.errors import InputError
from .component import NameContextRecognizer


def fingerprint(pipeline: Path) -> str:
    """The SHA-256 of the `ncner` weights in a saved pipeline's folder, or "" if it has none."""
    weights = pipeline / "ncner" / "model"
    if not weights.is_file():
        return ""
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_with_heads(
    folder: Path,
    base: Path,
    *,
    rename: Mapping[str, str],
    config: Mapping[str, Any] | None = None,
    exclude: str | Iterable[str] = (),
    **options: Any,
) -> Language:
    """The pipeline of `folder`, on the weights of the saved pipeline `base`.

    rename: New names for the heads' labels. The component then knows them by no other.
    config, exclude, options: As `spacy.load` takes them.
    """
    meta = util.load_meta(folder / "meta.json")
    with safe_open(folder / "heads.safetensors", "numpy") as file:
        facts, names = file.metadata(), file.keys()
        heads = {name: file.get_tensor(name) for name in names}
    if fingerprint(base) != facts["fingerprint"]:
        raise InputError(
            f"{meta['lang']}_{meta['name']} fits only the zh_ncner that it was released with, and "
            f"{base.parent} holds another. `spacy project run all` installs its own by that name.",
            remedy="In a clone of ncner_spacy, run `pip install --force-reinstall --no-deps "
            "./assets/zh_ncner ./assets/zh_ncner_full`.",
        )
    merged = util.load_config(base / "config.cfg").merge(util.load_config(folder / "settings.cfg"))
    overrides = util.dict_to_dot(dict(config or {}), for_overrides=True)
    settings = util.load_config_from_str(merged.to_str(interpolate=False), overrides=overrides)
    exclude = [exclude] if isinstance(exclude, str) else list(exclude)
    nlp = util.load_model_from_config(settings, meta=meta, exclude=exclude, **options)
    nlp.from_disk(base, exclude=[*exclude, "meta", "config"])
    labels = [rename.get(label, label) for label in facts["labels"].split()]
    for _, component in nlp.components:
        if isinstance(component, NameContextRecognizer):
            _replace_heads(component, labels, heads)
    return nlp


def _replace_heads(
    pipe: NameContextRecognizer, labels: list[str], heads: dict[str, ndarray]
) -> None:
    shim: Any = pipe.model.shims[0]
    shim.replace_weights(heads, labels=len(labels))
    pipe.cfg["labels"] = labels
    for label in labels:
        pipe.vocab.strings.add(label)
