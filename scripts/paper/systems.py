"""The systems of the table, as changes to one config, beside the paper's figures."""

from dataclasses import dataclass
from typing import Any

from spacy.pipeline.ner import DEFAULT_NER_MODEL
from spacy.util import load_config
from thinc.api import Config, Model, registry

from ncner_spacy.learning.augmentation import STRATEGIES
from ncner_spacy.pipeline.registry import DEFAULT_AUGMENT

from .fast_bert import fast_bert


@dataclass(frozen=True)
class System:
    title: str
    #: F1 and failure rate in the paper, in percent, by corpus.
    published: dict[str, tuple[float, float | None]]
    without: tuple[str, ...] = ()
    context: bool = True
    #: For spaCy's `ner` in place of our component: "bert" or "cnn".
    tagger: str | None = None


SYSTEMS = {
    "nc": System("NC", {"resume": (96.3, 2.73), "msra": (95.4, 4.83)}),
    "ner-bert": System(
        "spaCy ner on BERT (paper: BERT-CRF)",
        {"resume": (94.6, None), "msra": (94.1, 8.1)},
        tagger="bert",
    ),
    "ner-cnn": System(
        "spaCy ner on a CNN (paper: BiLSTM-CRF)",
        {"resume": (94.4, None), "msra": (91.9, 19.0)},
        tagger="cnn",
    ),
    "no-augmentation": System(
        "NC without augmentation", {"resume": (96.0, 2.79), "msra": (95.0, 4.53)}, STRATEGIES
    ),
    "pure": System("PURE-CN", {"resume": (95.8, None), "msra": (95.4, None)}, STRATEGIES, False),
    "no-replacement": System(
        "NC without replacement",
        {"resume": (96.2, 2.85), "msra": (95.0, 5.14)},
        ("mention_replacement", "random_replacement"),
    ),
    "no-insertion": System(
        "NC without insertion",
        {"resume": (95.8, 3.39), "msra": (95.2, 4.74)},
        ("mention_insertion", "random_insertion"),
    ),
}


@registry.layers("scripts.FastBert.v1")
def _fast_bert(tok2vec: Model, frozen_layers: int) -> Model:
    return fast_bert(tok2vec, frozen_layers)


def system_config(system: System, base: str, overrides: dict[str, Any]) -> Config:
    config = load_config(base, overrides)
    component = config["components"]["ncner"]
    component["model"]["context"] = system.context
    rates = {**DEFAULT_AUGMENT, **component.get("augment", {})}
    component["augment"] = {**rates, **dict.fromkeys(system.without, 0.0)}
    if system.tagger:
        model = dict(DEFAULT_NER_MODEL)
        if system.tagger == "bert":
            # The head that `spacy init config` puts on a transformer.
            model["use_upper"] = False
            model["tok2vec"] = {
                "@layers": "scripts.FastBert.v1",
                "tok2vec": component["model"]["tok2vec"],
                "frozen_layers": component["model"].get("frozen_layers", 0),
            }
        config["nlp"]["pipeline"] = ["ner"]
        config["components"] = {"ner": {"factory": "ner", "model": model}}
    return config
