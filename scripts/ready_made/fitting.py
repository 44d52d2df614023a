"""The training loop of the teacher and of the student. It resumes where it was stopped."""

import multiprocessing
import random
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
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
    workers: int = 1,
) -> None:
    """Save the weights as `output`. A rate warms up, and falls to `last_rate` times itself.

    Several `workers` are processes of one thread, which step the same weights with no lock (Niu
    et al., 2011). A small model gains far more from that than from several threads.
    """
    torch.set_flush_denormal(True)
    groups = [{"params": list(weights), "lr": rate} for weights, rate in rates]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    checkpoint, taken = output.with_suffix(".unfinished"), multiprocessing.Value("i", 0)
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        taken.value = state["done"]
    total = len(batches)
    schedule = warm_up_and_decay(
        1.0, warmup=0.04 * (1 - last_rate), steps=int(total / (1 - last_rate)), start=0
    )
    shares = list(islice(schedule, total))

    def steps() -> Iterator[int]:
        """Learn batches that no other worker has taken, and count all that are done."""
        model.train()
        while True:
            with taken.get_lock():
                step, taken.value = taken.value, taken.value + 1
            if step >= total:
                return
            for group, (_, rate) in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * shares[step]
            learn(model, batches[step])
            if nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True).isfinite():
                optimizer.step()
            optimizer.zero_grad()
            yield step + 1

    output.parent.mkdir(parents=True, exist_ok=True)
    saved = time.monotonic()
    bar = tqdm(total=total, initial=taken.value, unit="step", smoothing=0, mininterval=30)
    with _helped(model, steps, workers - 1), bar:
        for done in steps():
            bar.update(done - bar.n)
            if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
                _save({**state, "done": done}, checkpoint)
                saved = time.monotonic()
    _save(model.state_dict(), output)
    checkpoint.unlink(missing_ok=True)


@contextmanager
def _helped(model: SpanModel, steps: Callable[[], Iterator[int]], count: int) -> Iterator[None]:
    """While the block runs, so many forked processes take steps too."""

    def work(seed: int) -> None:
        torch.manual_seed(seed)
        deque(steps(), maxlen=0)

    if count:
        torch.set_num_threads(1)
        model.share_memory()
    seeds = (random.getrandbits(32) for _ in range(count))
    helpers = [
        multiprocessing.get_context("fork").Process(target=work, args=[seed], daemon=True)
        for seed in seeds
    ]
    for helper in helpers:
        helper.start()
    yield
    for helper in helpers:
        helper.join()
        if helper.exitcode:
            raise RuntimeError(f"A training process ended with code {helper.exitcode}.")


def _save(state: object, path: Path) -> None:
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
