"""Fine-tune on 300 Resume sentences, whose LOC means another thing, and score MSRA again.

Needs `python -m scripts.fetch msra resume`. Exits 1 where an old label loses over 5 points.
"""

import sys
from pathlib import Path

import ncner_spacy
from ncner_spacy.corpus import split_corpus
from ncner_spacy.evaluation import evaluate
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.report.table import format_table, percent
from ncner_spacy.report.training_tables import old_label_table

from .convert import read_splits
from .running import run
from .train import READY_MADE

_OLD = ("PER", "LOC", "ORG")


def main(
    split: str = "test",
    base: Path = READY_MADE,
    output: Path = Path("training/forgetting"),
    replay: bool = True,
) -> None:
    """SPLIT is `test`, or `dev` for the part of MSRA's training text that zh_ncner never saw."""
    resume, msra = read_splits("resume"), read_splits("msra")
    texts = msra["test"] if split == "test" else split_corpus(msra["train"], (97, 3))[1]
    result = ncner_spacy.train(
        resume["train"][:300], output, base=str(base), overwrite=True, replay=None if replay else []
    )
    tuned = load_pipeline(result.path)
    new = {
        span.label: "" for r in resume["train"] for span in r.spans or () if span.label not in _OLD
    }
    before, after = (
        evaluate(nlp, texts, label_map=new).labels for nlp in (load_pipeline(base), tuned)
    )
    rows = [[label, percent(before[label].f1), percent(after[label].f1)] for label in _OLD]
    print(old_label_table(result.old_labels), end="\n\n")
    print(format_table([f"MSRA {split}", "F1 before", "F1 after"], rows))
    print(
        f"\nResume {split} F1: {percent(evaluate(tuned, resume[split], label_map={'PER': ''}).f1)}"
    )
    sys.exit(any((before[label].f1 or 0) - (after[label].f1 or 0) > 0.05 for label in _OLD))


if __name__ == "__main__":
    run(main)
