import json
from pathlib import Path

import pytest
import spacy

from ncner_spacy import Entity
from ncner_spacy.corpus import read_corpus
from ncner_spacy.network.runtime import FastModel
from ncner_spacy.pipeline.runner import Runner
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


def sample_texts():
    texts = [record.text for record in read_corpus(ROOT / "assets/sample/dev.jsonl")]
    return texts + [case["text"] for case in CASES] + ["京", "好"]


def test_a_text_gets_the_same_scores_alone_as_in_a_batch():
    nlp = spacy.load(PIPELINE, config={"components": {"ncner": {"threshold": 0.01}}})
    for doc in nlp.pipe(sample_texts()):
        assert nlp(doc.text)._.ncner == [pytest.approx(span, abs=2e-4) for span in doc._.ncner]


def test_int8_in_onnx_runtime_finds_what_pytorch_does(nlp, monkeypatch):
    plain = spacy.load(PIPELINE, config={"components": {"ncner": {"precision": "fp32"}}})
    calls = [
        count_calls(monkeypatch, FastModel, "__call__"),
        count_calls(monkeypatch, Runner, "predict"),
    ]

    def scores(pipeline):
        docs = pipeline.pipe(sample_texts())
        return {
            (d.text, s["start"], s["end"], s["label"]): s["score"] for d in docs for s in d._.ncner
        }

    fast = scores(nlp)
    assert calls[0] and not calls[1]
    calls[0].clear()
    reference = scores(plain)
    assert calls[1] and not calls[0]
    gaps = [abs(fast[span] - reference[span]) for span in fast.keys() & reference.keys()]
    assert len(gaps) > 0.99 * max(len(fast), len(reference))
    assert 1e-3 < max(gaps) < 0.1  # With no gap at all, it would not be int8.


def test_it_gets_no_fewer_of_the_hard_cases_than_its_card_says(nlp):
    cases = read_corpus(ROOT / "tests/cases/today.jsonl")
    wrong = [case.id for case in cases if found(nlp(case.text)) != list(case.spans)]
    assert len(cases) == 20 and len(wrong) <= 1, wrong


def test_it_gives_three_labels(nlp):
    assert nlp.get_pipe("ncner").labels == ("PER", "LOC", "ORG")


def test_it_can_be_updated_by_hand_and_stays_in_int8(tmp_path):
    nlp = spacy.load(PIPELINE)
    optimizer = nlp.resume_training()
    assert optimizer.learn_rate == 2e-4
    assert nlp.update(examples_for(nlp, CHINESE), sgd=optimizer)["ncner"] > 0
    assert found(nlp(CHINESE[0].text)) == list(CHINESE[0].spans)
    nlp.to_disk(tmp_path)
    assert (tmp_path / "ncner/graphs").read_bytes() == (PIPELINE / "ncner/graphs").read_bytes()
    texts = sample_texts()[:20]
    ours, saved, before = (
        [doc._.ncner for doc in each.pipe(texts)]
        for each in (nlp, spacy.load(tmp_path), spacy.load(PIPELINE))
    )
    assert ours == saved != before


def test_it_is_at_most_25_megabytes():
    assert sum(path.stat().st_size for path in PIPELINE.rglob("*") if path.is_file()) <= 25e6


def test_text_past_spacys_length_limit(nlp):
    text = "孙磊到了成都。" + "\n" * 1_000_000 + "王芳在上海。"
    assert [span["text"] for span in nlp(text)._.ncner] == ["孙磊", "成都", "王芳", "上海"]
