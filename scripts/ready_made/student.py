"""Train the student, the small model of zh_ncner, on gold and the teacher's labels together."""

import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy.util import fix_random_seed
from torch import nn

from ncner_spacy.core.folding import fold
from ncner_spacy.core.records import Record
from ncner_spacy.learning.augmentation import Augmenter
from ncner_spacy.network.passages import Passage

from ..running import run
from .adversary import learn_twice
from .conventions import KnownNames
from .data import load
from .fitting import Batch, dev_scores, draw, fit, make_batches
from .inheriting import inherit
from .noise import Noise
from .span_model import RUNS, SpanModel


@dataclass(frozen=True)
class Stage:
    #: It starts from the mean of these stages. `inherited` is the first release.
    start: tuple[str, ...]
    characters: float
    rate: float
    #: The adversarial step. 0 turns it off.
    push: float
    #: The large domains' shares of the characters, in percent.
    shares: dict[str, float]


_SMALL = {
    **{"written": 7, "modern": 0.4, "aishell": 4.5, "weibo": 1, "address": 1.2, "works": 0.8},
    **{"youku": 0.8, "resume": 0.6, "chfinann": 0.5, "duee": 0.2},
}
_LARGE = ("taught", "today", "msra", "cmner", "uner", "cluener")
_STAGES = {
    "broad": Stage(
        ("inherited",), 9e6, 1.2e-3, 0.0, dict(zip(_LARGE, (30, 17, 24, 6.5, 4, 3.5), strict=True))
    ),
    "hardened": Stage(
        ("broad",), 10e6, 8e-4, 0.01, dict(zip(_LARGE, (18, 14, 42, 5, 4.5, 1.5), strict=True))
    ),
    # The first release keeps what it knew of newspapers.
    "long": Stage(
        ("hardened", "hardened", "hardened", "broad", "inherited"),
        21e6,
        9e-4,
        0.01,
        dict(zip(_LARGE, (11, 28, 34, 4, 4.5, 1.5), strict=True)),
    ),
    "settled": Stage(
        (*["long"] * 6, "hardened", "inherited"),
        2.4e6,
        2e-4,
        0.01,
        dict(zip(_LARGE, (4, 24, 45, 4, 5, 1), strict=True)),
    ),
}
_AUGMENT = {
    "mention_replacement": 0.12,
    **dict.fromkeys(("random_replacement", "mention_insertion", "random_insertion"), 0.015),
    "boundary_movement": 0.02,
}
#: A text with no name in it is drawn this often, beside one that has.
_EMPTY_SHARE = 0.5
_DROPOUT = 0.1
_MOST_WORKERS = 4
_DEV = ("today", "msra", "aishell", "cmner", "uner")


def load_student(weights: Path | None) -> SpanModel:
    model = inherit()
    if weights:
        model.load_state_dict(torch.load(weights))
    return model


def _mean_of(stages: Sequence[str]) -> SpanModel:
    model = inherit()
    first = model.state_dict()
    states = [first if name == "inherited" else torch.load(RUNS / f"{name}.pt") for name in stages]
    for name, weight in model.named_parameters():
        weight.data.copy_(torch.stack([state[name] for state in states]).mean(0))
    return model


def _offer_mentions(augment: Augmenter, passages: Sequence[Passage]) -> None:
    """Only under its commonest label, or one slip in a corpus would be copied into many texts."""
    usual = KnownNames(Record(passage.units, passage.gold) for passage in passages).labels
    for passage in random.sample(passages, len(passages)):
        gold = (s for s in passage.gold if usual[fold(passage.units[s.start : s.end])] == s.label)
        augment.observe(replace(passage, gold=tuple(s for s in gold if s.end - s.start > 1)))


def _batches(model: SpanModel, stage: Stage) -> list[Batch]:
    shares = stage.shares | _SMALL
    domains = {
        name: [passage for record in load(name, "train") for passage in model.passages(record)]
        for name in shares
    }
    everything = [passage for passages in domains.values() for passage in passages]
    noise, augment = Noise(everything), Augmenter(_AUGMENT)
    _offer_mentions(augment, everything)

    def drawn(name: str) -> Iterable[Passage]:
        passages = draw(domains[name], stage.characters * shares[name] / 100, empty=_EMPTY_SHARE)
        return (augment(noise(passage)) for passage in passages)

    return make_batches({name: drawn(name) for name in shares}, size=2560)


def main(name: str) -> None:
    """NAME is the stage: `broad`, `hardened`, `long` or `settled`."""
    stage = _STAGES[name]
    fix_random_seed(sum(name.encode()))
    model = _mean_of(stage.start)
    for layer in model.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = _DROPOUT
    encoder: Any = model.encoder

    def learn(model: SpanModel, batch: Batch) -> None:
        if stage.push:
            learn_twice(encoder.mix, partial(batch.loss, model), stage.push)
        else:
            batch.loss(model).backward()

    fit(
        model,
        _batches(model, stage),
        RUNS / f"{name}.pt",
        rates=[(list(model.parameters()), stage.rate)],
        learn=learn,
        workers=min(torch.get_num_threads(), _MOST_WORKERS) if sys.platform == "linux" else 1,
    )
    print(dev_scores(model, _DEV))


if __name__ == "__main__":
    run(main)
