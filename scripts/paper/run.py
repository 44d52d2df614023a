"""Train and score each system, and write the table. What is finished is not done again."""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config
from thinc.api import Config

from ncner_spacy.core.errors import InputError
from ncner_spacy.core.records import Record
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import evaluate, invariance
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.models.loading import load_pipeline, use_gpu

from ..report import paper_cases, write_json
from ..running import run
from .gate import gate_weights
from .systems import SYSTEMS, system_config
from .table import Result, table

# Enough to choose among a few checkpoints.
_DEV_TEXTS = 500


def _train(config: Config, folder: Path, data: Path, gpu_id: int) -> bool:
    """Train unless `folder` holds a finished run of this config on this data. True if it did."""
    digest = hashlib.sha256(config.to_str().encode())
    for split in ("train", "dev"):
        digest.update((data / f"{split}.spacy").read_bytes())
    stamp = folder / "finished"
    if stamp.is_file() and stamp.read_text() == digest.hexdigest():
        return False
    folder.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    train(init_nlp(config, use_gpu=gpu_id), folder, use_gpu=gpu_id)
    stamp.write_text(digest.hexdigest())
    return True


def _score(key: str, folder: Path, read: Callable[[str], list[Record]], max_cases: int) -> Result:
    nlp, known, test = load_pipeline(folder), read("train"), read("test")
    scores = evaluate(nlp, test, name=key, train=known)
    swaps = invariance(nlp, paper_cases(test, max_cases), train=known, progress=True)
    return {
        "max_cases": max_cases,
        **{name: getattr(scores, name) for name in ("precision", "recall", "f1", "f1_interval")},
        "unseen_recall": scores.unseen and scores.unseen.recall,
        "invariance": swaps.to_dict(),
        "gate": gate_weights(nlp, test) if key == "nc" else None,
    }


def _is_current(result: Result, max_cases: int) -> bool:
    return result["max_cases"] == max_cases and "unseen_recall" in result


def main(
    corpus: str,
    config: str = "configs/cpu.cfg",
    seeds: Annotated[int, typer.Option(min=1)] = 1,
    epochs: int = 2,
    layers: Annotated[int, typer.Option(help="How many of BERT's layers to keep.")] = 6,
    frozen_layers: int = 3,
    max_cases: int = 2000,
    only: Annotated[list[str] | None, typer.Option(help="Train just these, after `nc`.")] = None,
    name: Annotated[str, typer.Option(help="Of the runs' folder, and of the table.")] = "paper",
    gpu_id: int = -1,
    first_seed: Annotated[int, typer.Option(min=0, help="To share seeds among machines.")] = 0,
    max_steps: Annotated[int, typer.Option(min=0, help="End each run sooner than EPOCHS.")] = 0,
) -> None:
    use_gpu(gpu_id)
    if unknown := set(only or ()) - SYSTEMS.keys():
        raise InputError(f"There is no system {min(unknown)}. Choose from {', '.join(SYSTEMS)}.")
    data = Path(f"corpus/{corpus}")
    settings: dict[str, Any] = {
        **{f"paths.{split}": str(data / f"{split}.spacy") for split in ("train", "dev")},
        "corpora.dev.limit": _DEV_TEXTS,
        "training.max_epochs": epochs,
        "training.max_steps": max_steps,
        "training.eval_frequency.evaluations": epochs,
    }
    if "transformer_config" in load_config(config)["components"]["ncner"]["model"]["tok2vec"]:
        settings["components.ncner.model.frozen_layers"] = frozen_layers
        settings["components.ncner.model.tok2vec.transformer_config"] = {
            "num_hidden_layers": layers,
            "attention_probs_dropout_prob": 0.0,
        }
    keys = [key for key in SYSTEMS if key in ("nc", *(only or SYSTEMS))]
    read = cache(lambda split: read_corpus(data / f"{split}.spacy"))
    results: dict[str, list[Result]] = {}
    for seed, key in product(range(first_seed, first_seed + seeds), keys):
        print(f"{SYSTEMS[key].title}, seed {seed}", flush=True)
        folder = Path(f"training/{corpus}/{name}/{key}-{seed}")
        saved = folder / "result.json"
        seeded = system_config(SYSTEMS[key], config, {**settings, "system.seed": seed})
        if _train(seeded, folder, data, gpu_id):
            saved.unlink(missing_ok=True)
        if not saved.is_file() or not _is_current(json.loads(saved.read_bytes()), max_cases):
            write_json(saved, _score(key, folder, read, max_cases))
        results.setdefault(key, []).append(json.loads(saved.read_bytes()))
        # Rows are paired, so each must be the mean of the same seeds.
        if len({*map(len, results.values())}) == 1:
            write_atomic(f"metrics/{corpus}/{name}.md", table(results, corpus))
    print(table(results, corpus))


if __name__ == "__main__":
    run(main)
