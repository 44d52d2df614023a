"""The package zh_ncner_full."""

import json
import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from ncner_spacy import InputError

TEXT = "孙磊在华西医院工作。请寄到浙江省杭州市西湖区文三路100号3栋2单元501室，电话13812345678。"
EXPECTED = [
    ("孙磊", "PERSON"),
    ("华西医院", "ORG"),
    ("浙江省杭州市西湖区文三路100号3栋2单元501室", "ADDRESS"),
    ("13812345678", "PHONE"),
]


def view(doc):
    return [(e.text, e.label_) for e in doc.ents], [s.text for s in doc.sents], doc._.ncner


def test_it_gives_entities_sentences_and_the_parts_of_an_address(full):
    doc = full(TEXT)
    assert view(doc)[:2] == (EXPECTED, [TEXT[:10], TEXT[10:]])
    assert doc.ents[2].sent.text == TEXT[10:]
    assert ("杭州市", "GPE") in [(span.text, span.label_) for span in doc.spans["ncner"]]
    assert all(0.5 <= span["score"] <= 1 for span in doc._.ncner)
    assert full.meta["name"] == "ncner_full"
    assert {"PERSON", "GPE", "FAC", "TITLE", "ADDRESS"} < set(full.pipe_labels["ncner"])


@pytest.mark.parametrize("text", ["", " ", "\n\n", "。", "😀𠮷 \u200b"])
def test_a_text_without_words(full, text):
    doc = full(text)
    assert "".join(sent.text_with_ws for sent in doc.sents) == text


def test_it_is_saved_pickled_and_run_in_processes(full, full_folder):
    expected = view(full(TEXT))
    assert view(spacy.load(full_folder)(TEXT)) == expected
    assert view(pickle.loads(pickle.dumps(full))(TEXT)) == expected
    docs = full.pipe([TEXT] * 3, n_process=2, batch_size=1)
    assert [view(doc) for doc in docs] == [expected] * 3
    saved = DocBin(docs=[full(TEXT)], store_user_data=True).to_bytes()
    assert view(next(DocBin().from_bytes(saved).get_docs(full.vocab))) == expected


def test_it_takes_the_arguments_of_spacy_load(load_full):
    names = {"threshold": {"PERSON": 0.2}, "force": {"TITLE": ["工作"]}, "label_map": {"ORG": ""}}
    rules = {"labels": ["PHONE"], "label_map": {"PHONE": "TEL"}, "threshold": 0.3}
    config = {"components": {"ncner": names, "ncner_rules": rules}}
    nlp = load_full(config=config, disable=["parser", "tagger"], exclude="ncner_sentences")
    labels = [ent.label_ for ent in nlp(TEXT).ents]
    assert (labels[:2], labels[-1]) == (["PERSON", "TITLE"], "TEL")
    assert nlp.pipe_names == ["ncner", "ncner_rules"]


def test_it_joins_a_pipeline_that_has_words(load_full):
    split = {"alignment": "split"}
    source = load_full(config={"components": {"ncner": split, "ncner_rules": split}})
    host = spacy.blank("zh")
    for name in source.pipe_names:
        host.add_pipe(name, source=source)
    words = ["孙磊在", "华西", "医院", "工作", "。", "电话13812345678"]
    doc = host(Doc(host.vocab, words=words, spaces=[False] * 6))
    assert view(doc)[:2] == ([*EXPECTED[:2], EXPECTED[3]], [TEXT[:10], words[-1]])
    assert [token.text for token in doc] == ["孙磊", "在", *words[1:5], "电话", "13812345678"]


@pytest.mark.parametrize("inner", ["pipeline", "zh_ncner-0.1.0"])
def test_another_pipeline_by_the_name_zh_ncner_is_refused(load_full, tiny_folder, tmp_path, inner):
    shutil.copytree(tiny_folder, tmp_path / "zh_ncner" / inner)
    (tmp_path / "zh_ncner/__init__.py").touch()
    with pytest.raises(InputError, match="fits only the zh_ncner.*pip install --force-reinstall"):
        load_full(tmp_path)


def test_the_commands_take_it(ncner, full, full_folder, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT, "utf-8")
    result = ncner("tag", tmp_path / "in.txt", "-m", full_folder, "--threshold", "PHONE=0.999")
    labels = {span["label"] for span in json.loads(result.out)["spans"]}
    assert {"PERSON", "ADDRESS"} <= labels and "PHONE" not in labels
    assert ncner("explain", TEXT, "-m", full_folder, "--html", tmp_path / "why.html").code == 0
