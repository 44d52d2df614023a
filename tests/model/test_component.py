import json
import pickle
from pathlib import Path

import pytest
import spacy
import srsly
from spacy import displacy
from spacy.tokens import Doc, DocBin, Span

from ncner_spacy import InputError
from tests.small_models import CHINESE, blank, component_config, found, learnt

LINES = (Path(__file__).parents[1] / "cases/text.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
TEXT = CHINESE[0].text
TEXTS = [record.text for record in CHINESE] + ["", TEXT * 30, "好" * 300 + TEXT, "成都"]


def close(spans):
    return [pytest.approx(span, abs=2e-4) for span in spans]


def test_a_small_model_overfits_and_loads_with_the_same_scores(load_tiny, tmp_path):
    nlp = load_tiny()
    assert learnt(nlp, CHINESE)
    nlp.to_disk(tmp_path)
    rebuilt = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for other in (spacy.load(tmp_path), rebuilt, pickle.loads(pickle.dumps(nlp))):
        assert [other(text)._.ncner for text in TEXTS] == [nlp(text)._.ncner for text in TEXTS]


def test_the_three_views_agree(load_tiny):
    doc = load_tiny()(TEXT)
    exact, group = doc._.ncner, doc.spans["ncner"]
    assert list(exact[0]) == ["start", "end", "label", "text", "score", "name_weight"]
    assert [(s["text"], s["label"]) for s in exact] == [(e.text, e.label_) for e in doc.ents]
    assert list(group) == list(doc.ents)
    assert group.attrs["scores"] == [span["score"] for span in exact]
    assert group.attrs["name_weights"] == [span["name_weight"] for span in exact]
    assert blank()(TEXT)._.ncner == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_any_text_is_tagged_unchanged_with_exact_offsets(load_tiny, case):
    doc = load_tiny(threshold=0.0, finder_floor=0.0)(case["text"])
    assert doc.text == case["text"]
    assert doc._.ncner or not any(map(str.isalnum, case["text"]))
    for span, tokens in zip(doc._.ncner, doc.spans["ncner"], strict=True):
        assert case["text"][span["start"] : span["end"]] == span["text"] == tokens.text


@pytest.mark.parametrize("options", [{"batch_size": 3}, {"batch_size": 2, "n_process": 2}, {}])
def test_a_texts_result_does_not_depend_on_its_batch(load_tiny, options):
    nlp = load_tiny(threshold=0.1)
    alone = [close(nlp(text)._.ncner) for text in TEXTS]
    assert [doc._.ncner for doc in nlp.pipe(TEXTS, **options)] == alone


def test_no_name_is_lost_where_a_window_ends(load_tiny):
    nlp = load_tiny(window=80, max_width=8)
    sentence = "记者王芳昨天到了上海，"
    texts = ["好" * shift + sentence * 20 for shift in range(33)]
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert [s["text"] for s in doc._.ncner if s["start"] >= text.index("记")] == [
            "王芳",
            "上海",
        ] * 20


def test_results_survive_docbin_and_show_in_displacy(load_tiny):
    doc = load_tiny()(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    [copy] = DocBin().from_bytes(data).get_docs(blank().vocab)
    assert copy._.ncner == doc._.ncner
    assert list(copy.spans["ncner"].attrs["scores"]) == doc.spans["ncner"].attrs["scores"]
    assert "华西医院" in displacy.render(copy, style="ent")
    assert "ORG" in displacy.render(copy, style="span", options={"spans_key": "ncner"})


def test_thresholds_apply_at_loading_overall_and_by_label(load_tiny):
    nlp = load_tiny()
    text = "王明在蓝山医院见了孙芳，离开成海"
    spans = nlp(text)._.ncner
    weakest = min(spans, key=lambda span: span["score"])
    above = weakest["score"] + 5e-5
    for threshold in (above, {weakest["label"]: above}):
        assert load_tiny(threshold=threshold)(text)._.ncner == [s for s in spans if s != weakest]
    others = {label: above for label in ("PER", "LOC", "ORG") if label != weakest["label"]}
    assert load_tiny(threshold=others)(text)._.ncner == spans
    with pytest.raises(InputError, match="PERSON, but the labels are LOC, ORG, PER"):
        load_tiny(threshold={"PERSON": 0.9})(TEXT)


def word_doc(nlp):
    words = ["孙磊", "在成", "都", "的", "华西", "医院", "工作", "。"]
    return Doc(nlp.vocab, words=words, spaces=[False] * len(words))


@pytest.mark.parametrize(
    ("alignment", "texts"),
    [
        ("expand", ["孙磊", "在成都", "华西医院"]),
        ("strict", ["孙磊", "华西医院"]),
        ("split", ["孙磊", "成都", "华西医院"]),
    ],
)
def test_an_entity_that_ends_inside_a_token(load_tiny, alignment, texts):
    nlp = load_tiny(alignment=alignment)
    doc = word_doc(nlp)
    doc.spans["other"] = [Span(doc, 6, 7, "VERB")]
    doc = nlp(doc)
    assert found(doc) == list(CHINESE[0].spans)
    assert [ent.text for ent in doc.ents] == [span.text for span in doc.spans["ncner"]] == texts
    assert len(doc.spans["ncner"].attrs["scores"]) == len(texts)
    assert [(span.text, span.label_) for span in doc.spans["other"]] == [("工作", "VERB")]


@pytest.mark.parametrize(
    ("existing", "texts"),
    [
        ("keep", ["孙磊", "成都", "医院", "工作"]),
        ("override", ["孙磊", "成都", "华西医院", "工作"]),
        ("clear", ["孙磊", "成都", "华西医院"]),
    ],
)
def test_joining_a_pipeline_that_has_entities(load_tiny, existing, texts):
    host = spacy.blank("zh")
    host.add_pipe("entity_ruler").add_patterns(
        [{"label": "X", "pattern": p} for p in ("医院", "工作")]
    )
    host.add_pipe("ncner", name="names", source=load_tiny(existing=existing))
    doc = host(TEXT)
    assert [ent.text for ent in doc.ents] == texts
    assert doc.ents[0].label_ == "PER"
    assert doc._.ncner == load_tiny()(TEXT)._.ncner


def test_sourced_into_zh_core_web_sm_it_gives_the_same_spans(load_tiny):
    host = pytest.importorskip("zh_core_web_sm").load()
    host.add_pipe("ncner", source=load_tiny())
    host.add_pipe("ncner", name="again", source=load_tiny(alignment="split", spans_key="again"))
    for text in TEXTS:
        doc = host(text)
        assert doc._.ncner == doc._.again == load_tiny()(text)._.ncner
        assert "".join(sentence.text for sentence in doc.sents) == text


def test_two_instances_stay_apart(load_tiny):
    nlp = load_tiny()
    nlp.add_pipe("ncner", name="second", source=load_tiny(spans_key="few", forbid=["成都"]))
    doc = nlp(TEXT)
    assert (len(doc._.ncner), len(doc._.few), len(doc.spans["few"])) == (3, 2, 2)


def test_forced_names_win_and_forbidden_ones_go(load_tiny):
    nlp = load_tiny(force={"DEPT": ["醫院工作"], "ORG": ["ACE"]}, forbid=["孙磊"])
    spans = nlp(TEXT + "space ace")._.ncner
    assert [s["text"] for s in spans if s["end"] <= len(TEXT)] == ["成都", "医院工作"]
    assert [(s["start"], s["score"]) for s in spans if s["text"] == "ace"] == [(len(TEXT) + 6, 1.0)]
    with pytest.raises(InputError, match="both forced and forbidden"):
        load_tiny(force={"PER": ["孙磊"]}, forbid=["孙磊"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"alignment": "round"}, "alignment must be one of expand"),
        ({"max_width": 200}, "max_width must be from 1 to half the window"),
        ({"unit": "token"}, 'trained with unit = "char"'),
        ({"model": {"width": 64}}, "do not fit the model"),
    ],
)
def test_bad_settings_are_named(load_tiny, settings, message):
    with pytest.raises(InputError, match=message):
        load_tiny(**settings)


def test_an_untrained_component_says_what_to_do():
    nlp = blank()
    nlp.add_pipe("ncner", config=component_config())
    with pytest.raises(InputError, match="has no weights"):
        nlp(TEXT)


def test_a_later_format_is_refused(load_tiny, tmp_path):
    load_tiny().to_disk(tmp_path)
    cfg = srsly.read_json(tmp_path / "ncner/cfg")
    assert cfg["format_version"] == 3
    srsly.write_json(tmp_path / "ncner/cfg", {**cfg, "format_version": 4})
    with pytest.raises(InputError, match="Upgrade ncner-spacy"):
        spacy.load(tmp_path)
