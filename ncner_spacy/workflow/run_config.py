"""Write the plain spaCy config for a user's corpus."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Any

from thinc.api import Config

from ..core.errors import InputError, InputWarning
from ..core.records import Record
from ..corpus import guess_language
from ..files.text import read_text
from ..learning.plan import count_steps
from ..models.loading import load_pipeline, pipeline_folder
from ..pipeline.component import find_component
from ..pipeline.encoders.layer_search import listeners, transformer_nodes
from .run_folder import RunFolder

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


@dataclass(frozen=True)
class RunOptions:
    """The arguments of `train` that shape a run. None is one that was left out."""

    base: str | None
    encoder: str | None
    epochs: int | None
    seed: int | None
    replay: list[str] | None

    def differences(self, config: Config) -> dict[str, str]:
        """The flags that ask for something else than `config`, each with what that has."""
        tuning, changed = fine_tuning_of(config), {}
        base = tuning.get("base")
        encoder = config["components"]["ncner"]["model"]["tok2vec"].get("name", "cnn")
        start = f"--base {base}" if base else f"--encoder {encoder}"
        if self.base is not None and (not base or _base_name(self.base) != _base_name(base)):
            changed["--base"] = start
        if self.encoder is not None and (base or _encoder_name(self.encoder) != encoder):
            changed["--encoder"] = start
        for flag, given, own in (
            ("--epochs", self.epochs, config["training"]["max_epochs"]),
            ("--seed", self.seed, config["system"]["seed"]),
        ):
            if given not in (None, own):
                changed[flag] = f"{flag} {own}"
        if self.replay == [] and base and tuning.get("replay", True):
            changed["--no-replay"] = "replay"
        return changed


def make_config(records: Sequence[Record], options: RunOptions) -> Config:
    """The config that trains on `records`, still without its paths and its length."""
    base, encoder = options.base, options.encoder
    if base is not None and encoder is not None:
        raise InputError("--base brings its own encoder.", remedy="Leave out --encoder, or --base.")
    if base is None and options.replay:
        raise InputError("--replay is for fine-tuning.", remedy="Pass --base, or leave it out.")
    config = _fine_tuning(base, records) if base else _fresh(encoder, guess_language(records))
    if base and options.replay is not None:
        fine_tuning_of(config)["replay"] = bool(options.replay)
    if config["components"]["ncner"].get("unit") == "token":
        config["nlp"]["tokenizer"] = {"@tokenizers": "spacy.Tokenizer.v1"}
    if any(map(_has_overlaps, records)):
        config["components"]["ncner"]["nested"] = True
    return config


def plan_run(config: Config, train: Path, options: RunOptions) -> None:
    """Set the seed, and the run's length on the DocBin `train`. A small one gets more epochs."""
    training = config["training"]
    size = training["batcher"]["size"]
    per_epoch = count_steps(str(train), size=size, texts=0, epochs=1, max_steps=0)
    if "name" in config["components"]["ncner"]["model"]["tok2vec"]:
        least, enough_steps, most = 3, 400, 30  # a transformer, whose steps are slow
    elif config["initialize"]["components"]:
        least, enough_steps, most = 3, 400, 200  # a small base model
    else:
        least, enough_steps, most = 10, 2000, 200
    usual = max(least, min(most, -(-enough_steps // per_epoch)))
    training["max_epochs"] = options.epochs or usual
    training["eval_frequency"]["evaluations"] = 12
    # Stop early after half of the run with no gain, but never on a handful of steps.
    training["patience"] = max(100, training["max_epochs"] * per_epoch // 2)
    config["system"]["seed"] = options.seed or 0


def set_paths(config: Config, folder: RunFolder) -> Config:
    """Point `config` at the data in `folder`, wherever that is now, and return it."""
    config["paths"].update({name: str(folder.split(name).resolve()) for name in ("train", "dev")})
    tuning = fine_tuning_of(config)
    if tuning.get("replay"):
        tuning["replay"] = str(folder.replay.resolve())
    return config


def fine_tuning_of(config: Config) -> dict[str, Any]:
    """The block with `base` and `replay`, which is empty where the run trains a new model."""
    return config["initialize"]["components"].get("ncner", {})


def read_config(path: Path) -> Config:
    """A run's config, with its variables unresolved."""
    # A `$` in a folder's name is doubled on writing, and only resolving would undo that.
    return Config().from_str(read_text(path, "utf-8").replace("$$", "$"), interpolate=False)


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
        model["tok2vec"]["name"] = _encoder_name(name)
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
        warnings.warn(f"{message} Add it back to them with `source=`.", InputWarning, stacklevel=5)
    config = _template("cpu")
    config["nlp"]["lang"] = nlp.lang
    config["components"]["ncner"] = {**component, "spans_key": "ncner"}
    config["initialize"]["components"] = {"ncner": {"base": _base_name(base)}}
    # A new label needs large steps. On known labels they would only cost what the base knows.
    known = {*pipe.labels, *pipe.label_map.values()}
    is_new = any(span.label not in known for r in records for span in r.spans or ())
    rate = 6e-4 if is_new else 2e-4
    encoder_rate = 3e-5 if transformer_nodes(pipe.model) else rate
    config["training"]["optimizer"].update(learn_rate=rate, encoder_rate=encoder_rate)
    config["training"]["dropout"] = 0.1
    return config


def _encoder_name(name: str) -> str:
    """A config must work from any folder."""
    return str(Path(name).resolve()) if name != "cnn" and Path(name).is_dir() else name


def _base_name(name: str) -> str:
    """A package's folder too, since a folder of its name may appear before the run has ended."""
    folder = pipeline_folder(name)
    return str(folder.resolve()) if folder else name


def _has_overlaps(record: Record) -> bool:
    return any(one.end > other.start for one, other in pairwise(sorted(record.spans or ())))
