"""Each fast path against plain fp32 through spacy-transformers."""

import pytest
import spacy
import torch

from ncner_spacy import InputError, export_int8
from ncner_spacy.core.folding import fold
from ncner_spacy.network.batching import unit_codes
from ncner_spacy.pipeline.encoders.routes import direct_encoder, private_doc
from tests.small_models import CHINESE, examples_for, learnt

TEXTS = [record.text for record in CHINESE]


def test_bert_on_characters_equals_bert_on_a_private_doc(bert_folder):
    nlp = spacy.load(bert_folder)
    encoder = nlp.get_pipe("ncner").model.get_ref("tok2vec")
    rows = [fold(text) for text in ("孙磊1963年 在[SEP]😀\u200c工作", "成都")]
    plain = encoder.predict([private_doc(nlp.vocab, row) for row in rows])
    direct = direct_encoder(encoder, longest=24, is_train=False)
    fast = direct(torch.from_numpy(unit_codes(rows, 24)), torch.tensor([*map(len, rows)]))
    for row, expected, vectors in zip(rows, plain, fast, strict=True):
        assert torch.allclose(vectors[: len(row)], torch.from_numpy(expected), atol=1e-5)


def assert_parity(fast, plain):
    assert learnt(plain, CHINESE)
    for text, doc in zip(TEXTS, fast.pipe(TEXTS), strict=True):
        assert doc._.ncner == [pytest.approx(span, abs=0.05) for span in plain(text)._.ncner]
        assert doc._.ncner == [pytest.approx(span, abs=2e-4) for span in fast(text)._.ncner]


@pytest.mark.parametrize("settings", [{"precision": "bf16"}, {"finder_floor": 0.0}])
@pytest.mark.parametrize("folder", ["tiny_folder", "bert_folder"])
def test_parity_with_fp32(request, folder, settings):
    folder = request.getfixturevalue(folder)
    assert_parity(
        spacy.load(folder, config={"components": {"ncner": settings}}), spacy.load(folder)
    )


def test_the_int8_export_is_an_ordinary_pipeline(ncner, bert_folder, tmp_path):
    pytest.importorskip("onnxruntime")
    assert ncner("export", bert_folder, tmp_path / "int8").code == 0
    nlp = spacy.load(tmp_path / "int8")
    assert_parity(nlp, spacy.load(bert_folder))
    assert [len(doc.ents) for doc in nlp.pipe(TEXTS, n_process=2)] == [
        len(r.spans) for r in CHINESE
    ]
    with pytest.raises(InputError, match="cannot be trained"):
        nlp.update(examples_for(nlp, CHINESE))
    with pytest.raises(InputError, match="not empty"):
        export_int8(bert_folder, tmp_path / "int8")


def test_only_bert_is_exported(tiny_folder, tmp_path):
    pytest.importorskip("onnxruntime")
    with pytest.raises(InputError, match="its own BERT"):
        export_int8(tiny_folder, tmp_path)
