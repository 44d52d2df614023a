"""Write the plain spaCy config for a user's corpus."""

import warnings
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Any

from thinc.api import Config

from ..core.errors import InputError, InputWarning
from ..core.records import Record
from ..corpus import guess_language
from ..learning.plan import count_steps
from ..models.loading import load_pipeline
from ..pipeline.component import find_component
from ..pipeline.encoders.transformer_layers import listeners, transformer_nodes

_ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "google-bert/bert-base-cased"}
_WORD_CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "pretrained_vectors": None,
    "width": 96,
    "depth": 4,
    "embed_size": 5000,
    "window_size": 1,
    "maxout_pieces": 3,
    "subword_features": True,
}


def make_config(records: Sequence[Record], *, encoder: str | None, base: str | None) -> Config:
    if base is not None and encoder is not None:
        raise InputError("--base brings its own encoder.", remedy="Leave out --encoder, or --base.")
    config = _fine_tuning(base, records) if base else _fresh(encoder, guess_language(records))
    if config["components"]["ncner"].get("unit") == "token":
        config["nlp"]["tokenizer"] = {"@tokenizers": "spacy.Tokenizer.v1"}
    if any(map(_has_overlaps, records)):
        config["components"]["ncner"]["nested"] = True
    return config


def plan_run(config: Config, *, train: Path, dev: Path, epochs: int | None, seed: int) -> None:
    """Set the paths and the run's length. A small corpus gets more epochs, up to a point."""
    training = config["training"]
    size = training["batcher"]["size"]
    per_epoch = count_steps(str(train), size=size, texts=0, epochs=1, max_steps=0)
    if "name" in config["components"]["ncner"]["model"]["tok2vec"]:
        least, enough_steps, most = 3, 400, 30  # a transformer, whose steps are slow
    elif config["initialize"]["components"]:
        least, enough_steps, most = 3, 400, 200  # a small base model
    else:
        least, enough_steps, most = 10, 2000, 200
    training["max_epochs"] = epochs or max(least, min(most, -(-enough_steps // per_epoch)))
    training["eval_frequency"]["evaluations"] = 12
    # Stop early after half of the run with no gain, but never on a handful of steps.
    training["patience"] = max(100, training["max_epochs"] * per_epoch // 2)
    config["paths"].update(train=str(train.resolve()), dev=str(dev.resolve()))
    config["system"]["seed"] = seed


def _template(name: str) -> Config:
    text = files("ncner_spacy.configs").joinpath(f"{name}.cfg").read_text(encoding="utf-8")
    return Config().from_str(text, interpolate=False)


def _fresh(encoder: str | None, lang: str) -> Config:
    config = _template("cnn" if encoder == "cnn" else "cpu")
    component = config["components"]["ncner"]
    model = component["model"]
    if encoder != "cnn":
        name = encoder or _ENCODERS[lang]
        model["frozen_layers"] = _count_layers(name) // 3
        model["tok2vec"]["name"] = _absolute(name)
    if lang != "zh":
        config["nlp"]["lang"] = lang
        component["unit"] = "token"
        if encoder == "cnn":
            model["tok2vec"] = dict(_WORD_CNN)
        else:
            # A word is several pieces, and 512 pieces are the most that a BERT reads.
            model["tok2vec"]["get_spans"].update(window=128, stride=96)
    return config


def _count_layers(name: str) -> int:
    from transformers import AutoConfig

    try:
        return getattr(AutoConfig.from_pretrained(name), "num_hidden_layers", 0)
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder {name} cannot be loaded.",
            remedy="Give a Hugging Face name or folder, or `--encoder cnn`, which needs no "
            f"download. The cause: {error}",
        ) from error


def _fine_tuning(base: str, records: Sequence[Record]) -> Config:
    nlp = load_pipeline(base)
    name, pipe = find_component(nlp, base)
    component: Any = nlp.config.interpolate()["components"][name]
    if listeners(pipe.model):
        raise InputError(
            "its encoder is shared.", base, remedy="Fine-tune the whole with `spacy train`."
        )
    if component["model"]["tok2vec"]["@architectures"] == "ncner.OnnxEncoder.v1":
        raise InputError(
            "an int8 pipeline cannot be trained.", base, remedy="Start from the original."
        )
    if others := [other for other in nlp.component_names if other != name]:
        message = f"The result has only the ncner component of {base}, without {', '.join(others)}."
        warnings.warn(f"{message} Add it back to them with `source=`.", InputWarning, stacklevel=4)
    config = _template("cpu")
    config["nlp"]["lang"] = nlp.lang
    config["components"]["ncner"] = {**component, "spans_key": "ncner"}
    config["initialize"]["components"] = {"ncner": {"base": _absolute(base)}}
    # A new label needs large steps. On known labels they would only cost what the base knows.
    is_new = any(span.label not in pipe.labels for r in records for span in r.spans or ())
    rate = 6e-4 if is_new else 2e-4
    encoder_rate = 3e-5 if transformer_nodes(pipe.model) else rate
    config["training"]["optimizer"].update(learn_rate=rate, encoder_rate=encoder_rate)
    config["training"]["dropout"] = 0.1
    return config


def _absolute(name: str) -> str:
    """A config must work from any folder."""
    return str(Path(name).resolve()) if Path(name).is_dir() else name


def _has_overlaps(record: Record) -> bool:
    return any(one.end > other.start for one, other in pairwise(sorted(record.spans or ())))
