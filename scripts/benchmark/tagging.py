"""One system's speed, latency, load time, memory and F1. Each runs in a process of its own."""

import resource
import statistics
import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from ncner_spacy.core.records import Record

SENTENCE = "孙磊在成都的华西医院工作。"
#: The labels of spaCy's Chinese pipelines that are people, places and organisations.
SPACY_LABELS = {"PERSON": "PER", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC", "ORG": "ORG"}


def seconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> int:
    return resource.getrusage(who).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def load(model: str, precision: str | None = None) -> Any:
    import spacy

    from ncner_spacy.models.loading import load_pipeline

    if model == "stock":
        from .stock import stock_pipeline

        return stock_pipeline()
    if model.startswith("zh_core_web"):
        others = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler"]
        return spacy.load(model, exclude=others)
    return load_pipeline(
        model, {"components": {"ncner": {"precision": precision}}} if precision else None
    )


def measure(
    model: str, precision: str | None, records: Sequence[Record], repeats: int
) -> dict[str, Any]:
    import spacy  # noqa: F401 (so that importing it is not counted as loading)

    from ..ready_made.scoring import score_pipeline

    texts = [record.text for record in records]
    start = perf_counter()
    nlp = load(model, precision)
    nlp(SENTENCE)
    loading = perf_counter() - start
    own = {span.label: span.label for record in records for span in record.spans or ()}
    # This pass also warms up the kernels and the vocabulary.
    f1 = None if model == "stock" else score_pipeline(nlp, records, own | SPACY_LABELS).fscore
    passes = [seconds(lambda: sum(1 for _ in nlp.pipe(texts))) for _ in range(repeats)]
    calls: list[float] = []
    while sum(calls) < 3:
        calls.append(seconds(lambda: nlp(SENTENCE)))
    return {
        "f1": f1,
        "chars_per_second": round(sum(map(len, texts)) / statistics.median(passes)),
        "latency_ms": round(1000 * statistics.median(calls), 2),
        "load_seconds": round(loading, 1),
        "peak_mb": peak_megabytes(),
    }


def measure_in_turns(model: str, peer: str, texts: Sequence[str]) -> dict[str, Any]:
    """How many times faster than the peer. They take turns, so a busy moment falls on both."""
    pipelines = [load(model), load(peer)]

    def ratio(action: Callable[[Any], object]) -> float:
        ours, theirs = (seconds(partial(action, nlp)) for nlp in pipelines)
        return theirs / ours

    def tag_all(nlp: Any) -> None:
        deque(nlp.pipe(texts), maxlen=0)

    def tag_one_by_one(nlp: Any) -> None:
        deque((nlp(SENTENCE) for _ in range(50)), maxlen=0)

    ratio(tag_all)
    return {
        "times_the_rate": round(statistics.median(ratio(tag_all) for _ in range(3)), 1),
        "times_sooner": round(statistics.median(ratio(tag_one_by_one) for _ in range(31)), 1),
    }


def measure_encoder(records: Sequence[Record], repeats: int) -> dict[str, Any]:
    """BERT alone, on ids that are ready, in length-sorted batches and the best precision."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    from ncner_spacy.network.batching import group_by_length
    from ncner_spacy.network.passages import Passage
    from ncner_spacy.network.precision import autocast, has_bf16

    from .stock import BERT

    bert, tokenizer = AutoModel.from_pretrained(BERT), AutoTokenizer.from_pretrained(BERT)
    groups = group_by_length([Passage(record.text) for record in records], size=2048, overhead=64)
    batches = [
        tokenizer([" ".join(p.units) for p in group.passages], padding=True, return_tensors="pt")
        for group in groups
    ]
    with torch.no_grad(), autocast(torch.device("cpu"), has_bf16("cpu")):
        passes = [
            seconds(lambda: [bert(**b) and None for b in batches]) for _ in range(repeats + 1)
        ]
    chars = sum(len(record.text) for record in records)
    return {"chars_per_second": round(chars / statistics.median(passes[1:]))}
