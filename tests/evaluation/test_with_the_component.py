"""Evaluation of the real component, with random weights, and the manuals' examples."""

import re
import shlex
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.corpus import to_docs
from ncner_spacy.evaluation import evaluate

TEXTS = ["[孙磊|PER]在[成都|LOC]的[华西医院|ORG]工作。", "请[王芳|PER]来[北京大学|ORG]一下", ""]
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def untrained(marked):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("zh")
    model = {"tok2vec": {"@architectures": "ncner.CharEncoder.v1", "depth": 1}}
    model["@architectures"] = "ncner.NameContext.v1"
    nlp.add_pipe("ncner", config={"model": model, "finder_floor": 0.0, "force": {"PER": ["王芳"]}})
    nlp.initialize(lambda: [Example(nlp.make_doc(d.text), d) for d in to_docs(marked(*TEXTS))])
    return nlp


@pytest.mark.filterwarnings("ignore::ncner_spacy.errors.InputWarning")
def test_one_lowered_run_gives_what_each_threshold_gives(untrained, marked, monkeypatch):
    records, pipe = marked(*TEXTS), untrained.get_pipe("ncner")
    texts = [record.text for record in records]
    monkeypatch.setattr(pipe, "threshold", 0.05)
    scores = sorted({span["score"] for doc in untrained.pipe(texts) for span in doc._.ncner})
    assert len(scores) > 3
    for pipe.threshold in [*scores[:3], {"PER": scores[1]}]:
        result = evaluate(untrained, records)
        found = [set(shown_entities(doc)) for doc in untrained.pipe(texts)]
        assert [counts.predicted for counts in result.per_text] == list(map(len, found))
        wrong = [e for ours, r in zip(found, records, strict=True) for e in ours - set(r.spans)]
        assert sorted(m.predicted for m in result.mistakes if m.predicted) == sorted(wrong)


@pytest.mark.filterwarnings("ignore::ncner_spacy.errors.InputWarning")
@pytest.mark.parametrize("page", ["evaluate.md", "invariance.md"])
def test_the_examples_in_the_manual_run(
    page, untrained, ruler, saved, corpus_file, ncner, tmp_path, monkeypatch
):
    saved(untrained, "stand_in")
    saved(ruler(PERSON=["孙磊"]), "peer")
    for name in ("test.jsonl", "train.jsonl"):
        corpus_file(*TEXTS, name=name)
    (tmp_path / "customers.txt").write_text("星河科技\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ncner_spacy.cli.pipelines.DEFAULT_MODEL", "stand_in")
    manual = re.sub("zh_ncner|my_model", "stand_in", (DOCS / page).read_text(encoding="utf-8"))
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", manual.replace("zh_core_web_sm", "peer"), re.S))
    for line in blocks["sh"].splitlines():
        code, out, err = ncner(*shlex.split(line)[1:])
        if "fonts-noto-cjk" not in err:
            assert code == 0 and "95% interval" in out, err
    names = {}
    exec(blocks["python"], names)
    assert -1 <= names["difference"].value <= 1
