"""Score the ready-made model beside spaCy's Chinese pipelines, on every test split."""

from collections.abc import Iterator
from dataclasses import replace

import opencc
from spacy.language import Language

from ncner_spacy.core.records import Record
from ncner_spacy.evaluation import invariance, swap_cases
from ncner_spacy.evaluation.scores.speech import strip_writing
from ncner_spacy.report.table import format_table, percent

from ..benchmark.tagging import SPACY_LABELS
from ..benchmark.tagging import load as load_model
from ..running import run
from .data import load
from .scoring import LABELS, score


def _tests() -> Iterator[tuple[str, list[Record]]]:
    msra = load("msra", "test")
    yield "MSRA", msra
    convert = opencc.OpenCC("s2tw").convert
    traditional = [replace(record, text=convert(record.text)) for record in msra]
    assert [len(r.text) for r in traditional] == [len(r.text) for r in msra]
    yield "MSRA, traditional script", traditional
    yield "MSRA, no punctuation", strip_writing(msra)
    yield "AISHELL-NER", load("aishell", "test")
    yield "CLUENER", load("cluener", "test")
    yield "Weibo", load("weibo", "test")


def _failure_rate(nlp: Language) -> float | None:
    others = {label: "" for labels in nlp.pipe_labels.values() for label in labels}
    renames = others | LABELS | SPACY_LABELS
    cases = swap_cases(
        load("msra", "test"), labels=["PER", "ORG"], max_cases=3000, label_map=renames
    )
    return invariance(nlp, cases).failure_rate


def main(models: list[str], only: str | None = None) -> None:
    """ONLY keeps one test, such as CLUENER for a model that was trained without it."""
    pipelines = [load_model(model) for model in models]
    rows = [
        [
            f"{name}, F1",
            *(percent(score(nlp, test, LABELS | SPACY_LABELS).fscore) for nlp in pipelines),
        ]
        for name, test in _tests()
        if only in (None, name)
    ]
    if only is None:
        rows.append(["MSRA, failure rate", *(percent(_failure_rate(nlp)) for nlp in pipelines)])
    print(format_table(["Test", *models], rows))


if __name__ == "__main__":
    run(main)
