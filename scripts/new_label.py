"""Add `position` to a PER, LOC and ORG model from 500 sentences, and measure what it forgets."""

from dataclasses import replace
from pathlib import Path

import ncner_spacy
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import evaluate
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.report.table import format_table, percent

from .fetch import DOWNLOADS
from .ready_made.data import load
from .running import run
from .train import READY_MADE


def main(
    split: str = "test",
    base: Path = READY_MADE,
    output: Path = Path("training/new-label"),
    replay: bool = True,
) -> None:
    """Scores come from texts of SPLIT, which the ready-made model was not trained on."""
    positions = {
        record.text: replace(
            record, spans=tuple(s for s in record.spans or () if s.label == "position")
        )
        for record in read_corpus(DOWNLOADS / "cluener/train.json")
    }
    train, other = ([positions[r.text] for r in load("cluener", name)] for name in ("train", split))
    msra = load("msra-published", split)
    rows: list[list[object]] = [
        ["the base model", None, None, None, percent(evaluate(load_pipeline(base), msra).f1, 2)]
    ]
    draws = {
        "500 that have a position": [r for r in train if r.spans][:500],
        "any 500": train[:500],
    }
    for name, records in draws.items():
        result = ncner_spacy.train(
            records, output, base=str(base), overwrite=True, replay=None if replay else []
        )
        nlp = load_pipeline(result.path)
        new = [
            percent(evaluate(nlp, texts, label_map=dict.fromkeys(("PER", "LOC", "ORG"), "")).f1)
            for texts in ([record for record in other if record.spans], other)
        ]
        old = evaluate(nlp, msra, label_map={"position": ""})
        mentions = sum(len(record.spans or ()) for record in records)
        rows.append([name, mentions, *new, percent(old.f1, 2)])
    print(
        format_table(
            ["Sentences", "Mentions", "F1, texts with a position", "F1, all texts", "MSRA F1"], rows
        )
    )


if __name__ == "__main__":
    run(main)
