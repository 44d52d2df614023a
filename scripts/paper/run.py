"""Train and score each system, and write the table. What is finished is not done again."""

import hashlib
import json
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Config

from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import compare_invariance, evaluate, invariance
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.models.loading import load_pipeline, use_gpu
from ncner_spacy.report.table import percent, percent_range

from ..report import paper_cases, write_json
from ..running import run
from .gate import gate_weights
from .systems import SYSTEMS, system_config

Result = dict[str, Any]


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


def _score(key: str, folder: Path, data: Path, max_cases: int) -> Result:
    nlp, test = load_pipeline(folder), read_corpus(data / "test.spacy")
    scores = evaluate(nlp, test, name=key)
    return {
        "max_cases": max_cases,
        **{name: getattr(scores, name) for name in ("precision", "recall", "f1", "f1_interval")},
        "invariance": invariance(nlp, paper_cases(test, max_cases), progress=True).to_dict(),
        "gate": gate_weights(nlp, test) if key == "nc" else None,
    }


def _table(results: dict[str, list[Result]], corpus: str) -> str:
    header = "System | P | R | F1 | Failure rate | Against NC | Paper F1 | Paper failure rate"
    lines = [header, " | ".join(["---"] * 8)]
    for key, runs in results.items():
        first = runs[0]["invariance"]
        p, r, f1 = (
            percent(fmean(one[x] or 0 for one in runs)) for x in ("precision", "recall", "f1")
        )
        failures = percent(fmean(one["invariance"]["failure_rate"] for one in runs), 2)
        gap = compare_invariance(first, results["nc"][0]["invariance"])
        cells = [
            SYSTEMS[key].title,
            p,
            r,
            f"{f1} {percent_range(runs[0]['f1_interval'])}",
            failures,
        ]
        cells.append("" if key == "nc" else percent_range(gap.interval))
        cells += [
            "" if x is None else str(x) for x in SYSTEMS[key].published.get(corpus, (None, None))
        ]
        lines.append(" | ".join(cells))
    nc = results["nc"]
    gate = {strategy: fmean(one["gate"][strategy] for one in nc) for strategy in nc[0]["gate"]}
    return "".join(f"| {line} |\n" for line in lines) + (
        f"\nMeans over {len(nc)} seed(s), with {nc[0]['invariance']['cases']:,} swaps. "
        "Brackets are 95% intervals for the first seed. "
        "Against NC is the difference in failure rate.\n\n"
        f"Mean name weight: {gate['mention_insertion']:.2f} for a real name in a random place, and "
        f"{gate['random_replacement']:.2f} for random characters in a name's place.\n"
    )


def main(
    corpus: str,
    config: str = "configs/cpu.cfg",
    seeds: Annotated[int, typer.Option(min=1)] = 1,
    epochs: int = 2,
    layers: Annotated[int, typer.Option(help="How many of BERT's layers to keep.")] = 6,
    frozen_layers: int = 3,
    max_cases: int = 2000,
    gpu_id: int = -1,
) -> None:
    use_gpu(gpu_id)
    data = Path(f"corpus/{corpus}")
    paths = {f"paths.{split}": str(data / f"{split}.spacy") for split in ("train", "dev")}
    budget = {
        "training.max_epochs": epochs,
        "training.eval_frequency.evaluations": epochs,
        "components.ncner.model.frozen_layers": frozen_layers,
        "components.ncner.model.tok2vec.transformer_config": {
            "num_hidden_layers": layers,
            "attention_probs_dropout_prob": 0.0,
        },
    }
    results: dict[str, list[Result]] = {}
    for key, system in SYSTEMS.items():
        for seed in range(seeds):
            print(f"{system.title}, seed {seed}", flush=True)
            folder = Path(f"training/{corpus}/paper/{key}-{seed}")
            saved = folder / "result.json"
            if _train(
                system_config(system, config, {**paths, **budget, "system.seed": seed}),
                folder,
                data,
                gpu_id,
            ):
                saved.unlink(missing_ok=True)
            if not saved.is_file() or json.loads(saved.read_bytes())["max_cases"] != max_cases:
                write_json(saved, _score(key, folder, data, max_cases))
            results.setdefault(key, []).append(json.loads(saved.read_bytes()))
        write_atomic(f"metrics/{corpus}/paper.md", _table(results, corpus))
    print(_table(results, corpus))


if __name__ == "__main__":
    run(main)
