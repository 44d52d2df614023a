"""Each fast path against plain fp32 on Docs, with proof of which route ran."""

import os
import sys

import pytest
import spacy
import torch

from ncner_spacy import InputError, export_int8
from ncner_spacy.core.folding import fold
from ncner_spacy.network.batching import unit_codes
from ncner_spacy.network.runtime import import_runtime
from ncner_spacy.pipeline import name_context
from ncner_spacy.pipeline.encoders.bert_route import BertRoute
from ncner_spacy.pipeline.encoders.char_layer import CharRoute
from ncner_spacy.pipeline.encoders.doc_route import DocRoute, private_doc
from ncner_spacy.pipeline.encoders.layer_search import transformer_nodes
from ncner_spacy.pipeline.encoders.routes import route_for
from tests.small_models import CHINESE, SPACY_CNN, count_calls, examples_for, found, trained

TEXTS = [record.text for record in CHINESE]


def test_bert_on_characters_equals_bert_on_a_private_doc(bert_folder):
    nlp = spacy.load(bert_folder)
    encoder = nlp.get_pipe("ncner").model.get_ref("tok2vec")
    rows = [fold(text) for text in ("孙磊1963年 在[SEP]😀\u200c工作", "成都")]
    plain = encoder.predict([private_doc(nlp.vocab, row) for row in rows])
    codes, lengths = torch.from_numpy(unit_codes(rows, 24)), torch.tensor([*map(len, rows)])
    fast = route_for(encoder, chars=True, longest=24).vectors(codes, lengths, is_train=False)
    for row, expected, vectors in zip(rows, plain, fast, strict=True):
        assert torch.allclose(vectors[: len(row)], torch.from_numpy(expected), atol=1e-5)


def on_docs(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(name_context, "route_for", lambda layer, **_: DocRoute(layer))
        calls = count_calls(patch, DocRoute, "encode")
        docs = list(spacy.load(folder).pipe(TEXTS))
    assert calls and [found(doc) for doc in docs] == [list(r.spans) for r in CHINESE]
    return docs


def assert_parity(fast, plain, tolerance=0.05):
    for expected, doc in zip(plain, fast.pipe(TEXTS), strict=True):
        assert doc._.ncner == [pytest.approx(span, abs=tolerance) for span in expected._.ncner]
        assert doc._.ncner == [pytest.approx(span, abs=2e-4) for span in fast(doc.text)._.ncner]


@pytest.mark.parametrize(
    ("settings", "tolerance"),
    [({}, 2e-4), ({"finder_floor": 0.0}, 2e-4), ({"precision": "bf16"}, 0.05)],
)
@pytest.mark.parametrize(
    ("folder", "route"), [("tiny_folder", CharRoute), ("bert_folder", BertRoute)]
)
def test_a_direct_route_equals_the_route_on_docs(
    request, monkeypatch, folder, route, settings, tolerance
):
    folder = request.getfixturevalue(folder)
    plain = on_docs(folder)
    direct, by_docs = (count_calls(monkeypatch, owner, "encode") for owner in (route, DocRoute))
    assert_parity(spacy.load(folder, config={"components": {"ncner": settings}}), plain, tolerance)
    assert direct and not by_docs


@pytest.mark.parametrize(("precision", "attention"), [("bf16", "eager"), ("fp32", "sdpa")])
def test_attention_is_eager_for_bf16_on_a_cpu(bert_folder, precision, attention):
    nlp = spacy.load(bert_folder, config={"components": {"ncner": {"precision": precision}}})
    nlp(TEXTS[0])
    [node] = transformer_nodes(nlp.get_pipe("ncner").model)
    assert node.transformer.config._attn_implementation == attention


@pytest.mark.parametrize(("own", "expected"), [({}, "1"), ({"ORT_DISABLE_TELEMETRY": "0"}, "0")])
def test_telemetry_is_off_unless_the_user_chose(monkeypatch, own, expected):
    monkeypatch.setitem(sys.modules, "onnxruntime", object())
    monkeypatch.setattr(os, "environ", dict(own))
    import_runtime()
    assert os.environ == {"ORT_DISABLE_TELEMETRY": expected}


def test_the_int8_export_is_an_ordinary_pipeline(ncner, bert_folder, tmp_path):
    assert ncner("export", bert_folder, tmp_path / "int8").code == 0
    nlp = spacy.load(tmp_path / "int8")
    assert_parity(nlp, on_docs(bert_folder))
    assert [len(doc.ents) for doc in nlp.pipe(TEXTS, n_process=2)] == [
        len(r.spans) for r in CHINESE
    ]
    with pytest.raises(InputError, match="cannot be trained"):
        nlp.update(examples_for(nlp, CHINESE))
    with pytest.raises(InputError, match="not empty"):
        export_int8(bert_folder, tmp_path / "int8")


def test_an_encoder_of_spacys_is_not_exported(tmp_path):
    trained(encoder=SPACY_CNN).to_disk(tmp_path / "cnn")
    with pytest.raises(InputError, match="its own BERT or the small encoder"):
        export_int8(tmp_path / "cnn", tmp_path / "int8")
