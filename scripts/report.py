"""The workflow's reports: test scores, and the invariance test."""

import json
from pathlib import Path

from ncner_spacy.core.records import Record
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import SwapCases, evaluate, invariance, swap_cases
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.models.loading import load_pipeline, use_gpu
from ncner_spacy.report.invariance_page import invariance_page
from ncner_spacy.report.scores import label_table
from ncner_spacy.report.scores_page import evaluation_page
from ncner_spacy.report.table import percent, percent_range

from .running import run

_PEOPLE_AND_ORGANISATIONS = {"PER", "NAME", "PERSON", "PER.NAM", "ORG", "ORG.NAM"}


def paper_cases(test: list[Record], max_cases: int) -> SwapCases:
    """The paper swaps people and organisations. With neither, all labels are swapped."""
    labels = {span.label for record in test for span in record.spans or ()}
    return swap_cases(test, labels=labels & _PEOPLE_AND_ORGANISATIONS, max_cases=max_cases)


def write_json(path: Path, value: object) -> None:
    write_atomic(path, json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def main(kind: str, model: Path, data: Path, output: Path, gpu_id: int = -1) -> None:
    """KIND is `scores` or `invariance`. Writes OUTPUT/KIND.json and OUTPUT/KIND.html."""
    use_gpu(gpu_id)
    nlp = load_pipeline(model)
    train, test = (read_corpus(data / f"{split}.spacy") for split in ("train", "test"))
    if kind == "scores":
        scores = evaluate(nlp, test, name=str(model), train=train, progress=True)
        print(label_table(scores))
        entry, page = (
            scores.to_dict(),
            evaluation_page([scores], title=f"Test scores on {data.name}"),
        )
    else:
        swaps = invariance(
            nlp, paper_cases(test, 2000), name=str(model), train=train, progress=True
        )
        print(f"Failure rate (%): {percent(swaps.failure_rate)} {percent_range(swaps.interval)}")
        entry, page = swaps.to_dict(), invariance_page([swaps])
    write_json(output / f"{kind}.json", {"models": [entry]})
    write_atomic(output / f"{kind}.html", page)
    print(f"The report is {output / kind}.html")


if __name__ == "__main__":
    run(main)
