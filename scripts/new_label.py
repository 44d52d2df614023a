"""Add `position` to a PER, LOC and ORG model from 500 sentences, and measure what it forgets."""

from dataclasses import replace
from pathlib import Path

import ncner_spacy
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import evaluate
from ncner_spacy.loading import load_pipeline
from ncner_spacy.report.table import percent

from .fetch import DOWNLOADS
from .ready_made.data import load
from .running import run
from .train import READY_MADE


def main(
    split: str = "test", base: Path = READY_MADE, output: Path = Path("training/new-label")
) -> None:
    """Scores come from texts of SPLIT, which the ready-made model was not trained on."""
    positions = {
        record.text: replace(
            record, spans=tuple(s for s in record.spans or () if s.label == "position")
        )
        for record in read_corpus(DOWNLOADS / "cluener/train.json")
    }
    train, other = ([positions[r.text] for r in load("cluener", name)] for name in ("train", split))
    result = ncner_spacy.train(train[:500], output, base=str(base), overwrite=True)
    before, after, msra = load_pipeline(base), load_pipeline(result.path), load("msra", split)
    old_labels = dict.fromkeys(("PER", "LOC", "ORG"), "")
    print("position, F1:", percent(evaluate(after, other, label_map=old_labels).f1))
    print("MSRA before, F1:", percent(evaluate(before, msra).f1, 2))
    print("MSRA after, F1:", percent(evaluate(after, msra, label_map={"position": ""}).f1, 2))


if __name__ == "__main__":
    run(main)
