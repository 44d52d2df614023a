"""The training loop of the teacher and of the student. It resumes where it was stopped."""

import random
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from ncner_spacy.learning.optimizer import warm_up_and_decay
from ncner_spacy.network.batching import Group, group_by_length
from ncner_spacy.network.passages import Passage

from .data import load_coarse
from .gold import UNMARKED
from .partial_loss import partial_loss
from .scoring import score
from .span_model import SpanModel

_SECONDS_BETWEEN_SAVES = 240


@dataclass(frozen=True)
class Batch:
    group: Group
    unmarked: list[tuple[str, ...]]

    def loss(self, model: SpanModel) -> Tensor:
        """By unit, so that a batch of short commands weighs no more than one of long sentences."""
        return partial_loss(model(self.group), self.group.passages, self.unmarked) / 40


def draw(passages: Sequence[Passage], units: float, *, empty: float) -> list[Passage]:
    """About so many units, round by round. A round has the share `empty` of those with no name."""
    drawn: list[Passage] = []
    while True:
        for passage in random.sample(passages, len(passages)):
            if passage.gold or random.random() < empty:
                drawn.append(passage)
                if (units := units - len(passage.units)) <= 0:
                    return drawn


def make_batches(domains: Mapping[str, Iterable[Passage]], size: int) -> list[Batch]:
    """Batches of like length, from all the domains together and in random order."""
    silent = [UNMARKED.get(name, ()) for name in domains]
    mixed = [replace(p, doc=index) for index, part in enumerate(domains.values()) for p in part]
    random.shuffle(mixed)
    groups = list(group_by_length(mixed, size=size, overhead=size, step=2))
    random.shuffle(groups)
    return [Batch(group, [silent[p.doc or 0] for p in group.passages]) for group in groups]


def dev_scores(model: SpanModel, domains: Iterable[str]) -> str:
    splits = {domain: load_coarse(domain, "dev") for domain in domains}
    found = {domain: model.entities([r.text for r in dev]) for domain, dev in splits.items()}
    scores = (f"{name} {100 * score(found[name], splits[name]).fscore:.1f}" for name in splits)
    return f"dev F1: {', '.join(scores)}"


def fit(
    model: SpanModel,
    batches: Sequence[Batch],
    output: Path,
    *,
    rates: Sequence[tuple[Sequence[nn.Parameter], float]],
    last_rate: float = 0.0,
    learn: Callable[[SpanModel, Batch], None] = lambda model, batch: batch.loss(model).backward(),
    report: Callable[[], str] = str,
    reports: int = 1,
) -> None:
    """Save the weights as `output`. A rate warms up, and falls to `last_rate` times itself."""
    torch.set_flush_denormal(True)
    groups = [{"params": list(weights), "lr": rate} for weights, rate in rates]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    checkpoint, done = output.with_suffix(".unfinished"), 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
    total = len(batches)
    steps = int(total / (1 - last_rate))
    shares = warm_up_and_decay(1.0, warmup=0.04 * (1 - last_rate), steps=steps, start=done)
    saved = time.monotonic()
    output.parent.mkdir(parents=True, exist_ok=True)
    for step in tqdm(range(done, total), unit="step", smoothing=0, mininterval=30, maxinterval=30):
        share = next(shares)
        for group, (_, rate) in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share
        learn(model if model.training else model.train(), batches[step])
        if nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True).isfinite():
            optimizer.step()
        optimizer.zero_grad()
        if (step + 1) * reports // total > step * reports // total:
            tqdm.write(f"step {step + 1} of {total}: {report()}")
        if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            _save({**state, "done": step + 1}, checkpoint)
            saved = time.monotonic()
    _save(model.state_dict(), output)
    checkpoint.unlink(missing_ok=True)


def _save(state: object, path: Path) -> None:
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
