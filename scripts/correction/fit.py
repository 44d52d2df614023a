"""Fit the weights of `ncner correct` on the development trials. Run it when zh_ncner changes.

python -m scripts.correction.fit DATA
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import torch
from numpy import ndarray
from rapidfuzz.distance import Levenshtein

from ncner_spacy.asr import NameList
from ncner_spacy.asr.correction.chinese import Candidates, consult, find_candidates, worth_asking
from ncner_spacy.asr.correction.tagger_evidence import SpanJudge
from ncner_spacy.asr.correction.text_evidence import Features
from ncner_spacy.asr.correction.weighing import WEIGHTS, Scales, scaled
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.workflow.span_opinions import ModelJudge

from ..running import run
from .trials import Trial, development

PIPELINE = "assets/zh_ncner/zh_ncner/pipeline"
#: Weights for the docs' ablation, each with the tagger's features that it may use.
ABLATED = Path(__file__).with_name("ablated.json")
ABLATIONS = {"context": ("_context", "_context_label"), "name": ("_finder", "_name")}
UNITS, STEPS, DECAY, SEEDS = 12, 200, 2.0, 3
#: The share of matches that are fitted a second time with another match's opinions. The tagger has
#: seen much of the development text, and is right less often on text that it has not seen.
DOUBT = 0.25


class Sample(NamedTuple):
    found: Candidates
    names: NameList
    right: ndarray
    weights: ndarray


def samples(trial: Trial) -> Iterator[Sample]:
    """A trial's matches. One that is not the repair, but does some good, has no weight."""
    names = NameList(trial.names)
    texts = [each.heard for each in trial.utterances]
    owners = [names.owners.get(each.id, 0) for each in trial.utterances]
    for found in find_candidates(texts, owners, names):
        right, counted = [], []
        for first, last, row in zip(
            *(column.tolist() for column in found.matches[:3]), strict=True
        ):
            source, start, end = found.text.locate(first, last)
            (_, said, heard, repairs), name = trial.utterances[source], names.chinese[row].text
            right.append((start, end, name) in repairs)
            edits = Levenshtein.distance(said, heard[:start] + name + heard[end:])
            tied = any(repair[:2] == (start, end) for repair in repairs)
            counted.append(right[-1] or (edits >= Levenshtein.distance(said, heard) and not tied))
        weights = numpy.where(right, trial.gain, trial.harm) * counted
        yield Sample(found, names, numpy.array(right), weights)


def fit(features: Features, right: ndarray, weights: ndarray) -> Scales:
    """The mean of a few networks, which differ most on what the trials seldom show."""
    each = [_fit_one(features, right, weights, seed) for seed in range(SEEDS)]
    return replace(
        each[0],
        direct=numpy.mean([scales.direct for scales in each], 0),
        hidden=numpy.hstack([scales.hidden for scales in each]),
        output=numpy.hstack([scales.output for scales in each]) / SEEDS,
    )


def _fit_one(features: Features, right: ndarray, weights: ndarray, seed: int) -> Scales:
    names = list(features)
    ranges = numpy.quantile(numpy.stack([*features.values()], 1), [0.0005, 0.9995], axis=0)
    ranges[1] = numpy.maximum(ranges[1], ranges[0] + 1)
    inputs, target, weight = (
        torch.tensor(values, dtype=torch.float32)
        for values in (scaled(features, names, ranges), right, weights)
    )
    torch.manual_seed(seed)
    width = len(names) + 1
    direct, hidden, output = parts = [
        (0.2 * torch.randn(shape)).requires_grad_()
        for shape in ((width,), (width, UNITS), (UNITS,))
    ]
    optimiser = torch.optim.LBFGS(
        parts, max_iter=STEPS, history_size=20, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        log_odds = inputs @ direct + (inputs @ hidden).tanh() @ output
        total = torch.nn.functional.binary_cross_entropy_with_logits(
            log_odds, target, weight, reduction="sum"
        )
        total = total + DECAY * (
            hidden.square().sum() + output.square().sum() + direct.square().sum() / 4
        )
        total.backward()
        return total

    optimiser.step(loss)
    return Scales(names, ranges, *(part.detach().numpy().astype(float) for part in parts))


def fit_all(trials: Sequence[Trial], judge: SpanJudge) -> dict[str, Scales]:
    found = [sample for trial in trials for sample in samples(trial)]
    right, weights = (numpy.concatenate(column) for column in list(zip(*found, strict=True))[2:])
    features = _joined([sample.found.features for sample in found])
    fitted = {"text": fit(*_thinned(features, right, weights))}
    sifted = [worth_asking(s.found.features, fitted["text"](s.found.features)) for s in found]
    rows = numpy.concatenate(sifted)
    print(
        f"{right.sum():,} of {len(right):,} matches are right. "
        f"The tagger is asked about {right[rows].sum():,} of {rows.sum():,}."
    )
    everything = _joined(
        [
            consult(judge, s.found.where(kept), s.names)[0]
            for s, kept in zip(found, sifted, strict=True)
        ]
    )
    other = numpy.random.default_rng(0).permutation(rows.sum())
    doubted = {
        name: values if name in features else values[other] for name, values in everything.items()
    }
    everything = _joined([everything, doubted])
    right, weights = (
        numpy.tile(right[rows], 2),
        numpy.outer([1 - DOUBT, DOUBT], weights[rows]).ravel(),
    )
    for variant, endings in {"tagger": ("",), **ABLATIONS}.items():
        used = {n: v for n, v in everything.items() if n in features or n.endswith(endings)}
        fitted[variant] = fit(used, right, weights)
    return fitted


def _joined(parts: Sequence[Features]) -> Features:
    return {
        name: numpy.concatenate([part[name] for part in parts]).astype(float) for name in parts[0]
    }


def _thinned(
    features: Features, right: ndarray, weights: ndarray
) -> tuple[Features, ndarray, ndarray]:
    """Most matches are hopeless. One in ten of those stands for the others."""
    hopeless = ~right & (features["gain"] < -3) & (features["slip_cost"] > 2)
    kept = ~hopeless | (numpy.arange(len(right)) % 10 == 0)
    thinned = {name: values[kept] for name, values in features.items()}
    return thinned, right[kept], (weights * (1 + 9 * hopeless))[kept]


def save(fitted: dict[str, Scales]) -> None:
    def plain(value: Any) -> Any:
        return value.round(4).tolist() if isinstance(value, ndarray) else value

    for path, variants in ((WEIGHTS, ("text", "tagger")), (ABLATED, ABLATIONS)):
        stored = {
            v: {part: plain(value) for part, value in vars(fitted[v]).items()} for v in variants
        }
        write_atomic(path, json.dumps(stored) + "\n")


def main(data: Path, model: str = PIPELINE) -> None:
    save(fit_all(list(development(data, seed=0)), ModelJudge(load_pipeline(model))))
    print(f"Wrote {WEIGHTS} and {ABLATED}.")


if __name__ == "__main__":
    run(main)
