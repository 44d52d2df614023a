"""Characters learnt a second, on the same encoder and sentences."""

from collections.abc import Sequence
from typing import Any

from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry
from thinc.api import Adam

from ncner_spacy.core.records import Record
from ncner_spacy.corpus import to_docs

from .stock import stock_pipeline
from .tagging import seconds


def measure_training(system: str, records: Sequence[Record], chars: int) -> dict[str, Any]:
    """Each system batches the corpus in its own way, and learns about `chars` of it."""
    fix_random_seed(0)
    examples = [Example(doc.copy(), doc) for doc in to_docs(records)]
    for example in examples:
        example.predicted.set_ents([], default="missing")
    if system == "stock":
        nlp, optimizer = stock_pipeline(examples), Adam(5e-5, L2=0.01, use_averages=False)
        batcher = registry.batchers.get("spacy.batch_by_padded.v1")(
            size=2000, buffer=256, discard_oversize=True
        )
    else:
        config = load_config(
            "configs/cpu.cfg", {"components.ncner.model.frozen_layers": int(system)}
        )
        nlp = load_model_from_config(config, auto_fill=True)
        optimizer = nlp.initialize(lambda: examples)
        batcher = registry.resolve({"it": config["training"]["batcher"]})["it"]
    batches = iter(batcher(examples))
    nlp.update(examples[:2], sgd=optimizer)
    done, spent = 0, 0.0
    for batch in batches:
        spent += seconds(lambda: nlp.update(batch, sgd=optimizer, drop=0.1))  # noqa: B023
        done += sum(len(example.text) for example in batch)
        if done >= chars:
            break
    return {"chars_per_second": round(done / spent)}
