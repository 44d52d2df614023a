import pytest
import spacy
from spacy.tokens import DocBin

from ncner_spacy.core.doc_entities import gold_entities
from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import check_corpus, read_corpus, to_docs


def test_chinese_has_a_token_for_each_character_and_keeps_nested_entities():
    record = Record(
        "成都大学 好", (Entity(0, 2, "LOC"), Entity(0, 4, "ORG")), "a", ((0, 4), (5, 6))
    )
    [doc] = to_docs([record])
    assert [token.text for token in doc] == list("成都大学好")
    assert [span.text for span in doc.spans["ncner"]] == ["成都", "成都大学"]
    assert [token.ent_iob_ for token in doc] == list("BIIIO")
    assert (doc.text, doc.user_data["id"]) == (record.text, "a")


def test_english_keeps_its_own_tokens_or_gets_spacys_cut_at_entities():
    own = Record("He can't go", (), tokens=((0, 2), (3, 8), (9, 11)))
    docs = to_docs([own, Record("He can't see Romes", (Entity(13, 17, "LOC"),))])
    assert [[token.text for token in doc] for doc in docs] == [
        ["He", "can't", "go"],
        ["He", "ca", "n't", "see", "Rome", "s"],
    ]


def test_a_text_that_is_not_annotated_has_no_entity_annotation():
    unknown, empty = to_docs([Record("孙磊"), Record("孙磊", ())])
    assert (gold_entities(unknown), gold_entities(empty)) == (None, [])


def test_a_span_outside_its_text_is_refused():
    with pytest.raises(InputError, match="a.jsonl, line 4: the span"):
        list(to_docs([Record("孙磊", (Entity(0, 3, "PER"),), path="a.jsonl", line=4)]))


def test_a_docbin_from_elsewhere_gives_its_entities_and_span_categories(tmp_path):
    doc = spacy.blank("zh")("孙磊到成都")
    doc.ents = [doc.char_span(0, 2, "PER")]
    doc.spans["sc"] = [doc.char_span(3, 5, "LOC")]
    doc.spans["other"] = [doc.char_span(2, 3, "VERB")]
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    with pytest.warns(InputWarning, match="doc.spans.'other'. are not read"):
        [record] = read_corpus(tmp_path / "a.spacy")
    assert record.spans == ((0, 2, "PER"), (3, 5, "LOC"))


def test_docs_can_be_checked():
    result = check_corpus(to_docs([Record("孙磊 到了", (Entity(0, 3, "PER"),))]))
    assert [(finding.kind, finding.line) for finding in result.findings] == [("edge-space", 1)]
