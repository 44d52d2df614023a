"""Score pipelines side by side on every test split, and print the model card's table."""

from collections.abc import Iterator
from dataclasses import replace

import opencc
from spacy.language import Language

from ncner_spacy.core.records import Record
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import invariance, swap_cases
from ncner_spacy.evaluation.scores.speech import strip_writing
from ncner_spacy.report.table import format_table, percent

from ..benchmark.tagging import SPACY_LABELS
from ..benchmark.tagging import load as load_model
from ..running import run
from .conventions import relabel
from .data import load, load_coarse
from .labels import COARSE_LABELS
from .scoring import score_pipeline

_OURS = {label: label for label in COARSE_LABELS}


def _tests(split: str) -> Iterator[tuple[str, list[Record]]]:
    yield "Today's text", load_coarse("today", split)
    for name, domain in (("CMNER", "cmner"), ("Universal NER", "uner"), ("AISHELL-NER", "aishell")):
        yield name, [relabel(record, _OURS) for record in load(f"{domain}-published", split)]
    yield "Universal NER, in our convention", load_coarse("uner", split)
    msra = load("msra-published", split)
    yield "MSRA", msra
    convert = opencc.OpenCC("s2tw").convert
    traditional = [replace(record, text=convert(record.text)) for record in msra]
    assert [len(r.text) for r in traditional] == [len(r.text) for r in msra]
    yield "MSRA, traditional script", traditional
    yield "MSRA, no punctuation", strip_writing(msra)
    yield "CLUENER", load_coarse("cluener", split)
    yield "Weibo", load_coarse("weibo", split)
    if split == "test":
        yield "Hard cases", read_corpus("tests/cases/today.jsonl")


def _failure_rate(nlp: Language, split: str) -> float | None:
    others = {label: "" for labels in nlp.pipe_labels.values() for label in labels}
    renames = others | _OURS | SPACY_LABELS
    cases = swap_cases(
        load("msra-published", split), labels=["PER", "ORG"], max_cases=3000, label_map=renames
    )
    return invariance(nlp, cases).failure_rate


def main(models: list[str], split: str = "test", only: list[str] | None = None) -> None:
    """ONLY keeps the tests that it names."""
    pipelines = [load_model(model) for model in models]
    labels = _OURS | SPACY_LABELS
    rows = [
        [name, *(percent(score_pipeline(nlp, test, labels).fscore) for nlp in pipelines)]
        for name, test in _tests(split)
        if not only or name in only
    ]
    if not only or "Failure rate" in only:
        rows.append(["Failure rate", *(percent(_failure_rate(nlp, split)) for nlp in pipelines)])
    print(format_table(["Test", *models], rows))


if __name__ == "__main__":
    run(main)
