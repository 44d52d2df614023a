import json
from pathlib import Path

import pytest
import spacy

from ncner_spacy import Entity
from ncner_spacy.corpus import read_corpus
from ncner_spacy.pipeline.encoders.short_text import ShortTextModel
from tests.small_models import CHINESE, count_calls, examples_for, found

ROOT = Path(__file__).parents[2]
PIPELINE = ROOT / "assets/zh_ncner/zh_ncner/pipeline"
CASES = [json.loads(line) for line in (ROOT / "tests/cases/text.jsonl").read_bytes().splitlines()]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(PIPELINE)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_it_finds_the_names_of_each_case(nlp, case):
    entities = found(nlp(case["text"]))
    assert {Entity(**span) for span in case["spans"]} <= set(entities)
    assert case["spans"] or not entities


def test_one_short_text_in_numpy_gets_the_scores_of_a_batch_in_pytorch(monkeypatch):
    nlp = spacy.load(PIPELINE, config={"components": {"ncner": {"threshold": 0.01}}})
    texts = [record.text for record in read_corpus(ROOT / "assets/sample/dev.jsonl")]
    texts += [case["text"] for case in CASES] + ["京", "好"]
    calls = count_calls(monkeypatch, ShortTextModel, "__call__")
    docs = list(nlp.pipe(texts))
    assert not calls
    for text, doc in zip(texts, docs, strict=True):
        assert nlp(text)._.ncner == [pytest.approx(span, abs=2e-4) for span in doc._.ncner]
    assert len(calls) > 0.8 * len(texts)


def test_it_gets_no_fewer_of_the_hard_cases_than_its_card_says(nlp):
    cases = read_corpus(ROOT / "tests/cases/today.jsonl")
    wrong = [case.id for case in cases if found(nlp(case.text)) != list(case.spans)]
    assert len(cases) == 20 and len(wrong) <= 7, wrong


def test_it_gives_three_labels(nlp):
    assert nlp.get_pipe("ncner").labels == ("PER", "LOC", "ORG")


def test_it_can_be_updated_by_hand():
    nlp = spacy.load(PIPELINE)
    optimizer = nlp.resume_training()
    assert optimizer.learn_rate == 2e-4
    assert nlp.update(examples_for(nlp, CHINESE), sgd=optimizer)["ncner"] > 0
    assert found(nlp(CHINESE[0].text)) == list(CHINESE[0].spans)


def test_it_is_at_most_25_megabytes():
    assert sum(path.stat().st_size for path in PIPELINE.rglob("*") if path.is_file()) <= 25e6


def test_text_past_spacys_length_limit(nlp):
    text = "孙磊到了成都。" + "\n" * 1_000_000 + "王芳在上海。"
    assert [span["text"] for span in nlp(text)._.ncner] == ["孙磊", "成都", "王芳", "上海"]
