"""Train the small model on a mix of domains, with new noise in each epoch.

Passages go to the component directly. Making two Docs for each, as `spacy train` needs, would add
a large share to the time of a model this small.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry
from tqdm import tqdm

from ncner_spacy.core.folding import fold
from ncner_spacy.core.reach import sentence_cuts
from ncner_spacy.core.records import Record
from ncner_spacy.learning.augmentation import Augmenter
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.network.batching import group_by_length
from ncner_spacy.network.passages import Passage, cut_for_training

from ..running import run
from .adversary import learn_twice
from .conventions import UNSURE, KnownNames
from .data import DOMAINS, FOLDER, load
from .noise import Noise
from .scoring import LABELS, score

# How often a domain comes up in an epoch, where that is not once.
_REPEATS = {"weibo": 2, "modern": 3}
# Most of MSRA's text has no name in it. Each epoch sees this share of such sentences.
_EMPTY_SHARE = 0.5


def _passages(record: Record) -> Iterator[Passage]:
    spans = record.spans or ()
    whole = Passage(
        fold(record.text),
        gold=tuple(span for span in spans if span.label != UNSURE),
        ignored=tuple(span[:2] for span in spans if span.label == UNSURE),
    )
    return cut_for_training(whole, sentence_cuts(record.text), window=160)


def _new_pipeline(config: Any, passages: Sequence[Passage]) -> Language:
    nlp = load_model_from_config(config, auto_fill=True)
    alphabet = nlp.make_doc("".join(sorted({char for p in passages for char in p.units})))
    component: Any = nlp.get_pipe("ncner")
    component.initialize(lambda: [Example.from_dict(alphabet, {"entities": []})], labels=[*LABELS])
    return nlp


def _offer_mentions(augment: Augmenter, passages: Sequence[Passage]) -> None:
    """Only under its commonest label, or one slip in a corpus would be copied into many texts."""
    usual = KnownNames(Record(passage.units, passage.gold) for passage in passages).labels
    for passage in random.sample(passages, len(passages)):
        gold = (s for s in passage.gold if usual[fold(passage.units[s.start : s.end])] == s.label)
        augment.observe(replace(passage, gold=tuple(s for s in gold if s.end - s.start > 1)))


def main(
    output: Path,
    epochs: int = 8,
    rate: Annotated[float, typer.Option(help="A factor on the config's learning rates.")] = 1.0,
    leave_out: Annotated[str | None, typer.Option(help="A domain not to train on.")] = None,
    start: Annotated[Path | None, typer.Option(help="A pipeline to go on from.")] = None,
    push: Annotated[float, typer.Option(help="The adversarial step. 0 turns it off.")] = 0.0,
) -> None:
    config = load_config("configs/small.cfg", {"paths.lexicon": str(FOLDER / "lexicon.tsv")})
    training = config.interpolate()["training"]
    fix_random_seed(training["seed"])
    passages = [
        passage
        for domain in DOMAINS
        if domain != leave_out
        for record in load(domain, "train") * _REPEATS.get(domain, 1)
        for passage in _passages(record)
    ]
    nlp = load_pipeline(start) if start else _new_pipeline(config, passages)
    component: Any = nlp.get_pipe("ncner")
    noise, augment = Noise(passages), Augmenter(config["components"]["ncner"]["augment"])
    _offer_mentions(augment, passages)

    def epoch() -> Iterator[list[Passage]]:
        chosen = [noise(p) for p in passages if p.gold or random.random() < _EMPTY_SHARE]
        random.shuffle(chosen)
        size = training["batcher"]["size"]
        groups = list(group_by_length([*map(augment, chosen)], size=size, overhead=size, step=2))
        random.shuffle(groups)
        return (group.passages for group in groups)

    batches = list(epoch())
    steps = epochs * len(batches)
    rates = {key: rate * training["optimizer"][key] for key in ("learn_rate", "encoder_rate")}
    optimizer = registry.resolve({"it": {**training["optimizer"], **rates, "steps": steps}})["it"]
    with tqdm(total=steps, unit="step", smoothing=0, mininterval=60, maxinterval=60) as bar:
        for number in range(epochs):
            for batch in epoch() if number else batches:
                if push:
                    learn_twice(component, batch, drop=training["dropout"], push=push)
                else:
                    component.learn(batch, drop=training["dropout"])
                component.finish_update(optimizer)
                optimizer.step_schedules()
                bar.update()
            scores = (
                f"{name} {100 * score(nlp, load(name, 'dev')).fscore:.1f}" for name in DOMAINS
            )
            bar.write(f"epoch {number + 1}, dev F1: {', '.join(scores)}")
            output.mkdir(parents=True, exist_ok=True)
            nlp.to_disk(output)


if __name__ == "__main__":
    run(main)
