import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ncner_spacy.core.doc_entities import gold_entities
from ncner_spacy.core.records import Entity, Record, flatten
from ncner_spacy.corpus import read_corpus, to_docs, write_corpus

pytestmark = pytest.mark.filterwarnings("ignore::ncner_spacy.errors.InputWarning")

AWKWARD = "孙磊成都😀𠮷 \t\u3000\u200b\ufeff\u2028\x85\0\\\"',;|#{}0-"
LABELS = st.sampled_from(["PER", "LOC", "ORG"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round-trips")


@pytest.fixture(scope="module")
def english():
    import spacy

    return spacy.blank("en")


@st.composite
def records(draw, alphabet=AWKWARD + "\r\nabé/[", flat=False):
    text = draw(st.text(alphabet, min_size=flat, max_size=12))
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    pairs = draw(st.lists(edges, max_size=3)) if text else []
    spans = sorted({Entity(start, end, draw(LABELS)) for start, end in pairs})
    if flat:
        return Record(text, tuple(flatten(spans)))
    name = draw(st.none() | st.text(alphabet, max_size=3))
    return Record(text, draw(st.sampled_from([tuple(spans)] * 3 + [None])), name)


@pytest.mark.parametrize("format", ["jsonl", "doccano", "label-studio", "spacy"])
@settings(max_examples=30)
@given(corpus=st.lists(records(), min_size=1, max_size=5))
def test_writers_keep_text_offsets_and_ids(folder, format, corpus):
    write_corpus(corpus, folder / "out", format, lang="zh")
    assert read_corpus(folder / "out") == corpus


@pytest.mark.parametrize("scheme", ["bio", "bmes", "bioes", "biluo"])
@given(corpus=st.lists(records(AWKWARD, flat=True), min_size=1, max_size=4))
def test_column_files_keep_text_and_offsets(folder, scheme, corpus):
    write_corpus(corpus, folder / f"out.{scheme}")
    assert read_corpus(folder / f"out.{scheme}") == corpus


@given(record=records())
def test_english_docs_keep_text_and_offsets(english, record):
    [doc] = to_docs([record], english)
    assert doc.text == record.text
    if record.spans is not None:
        assert gold_entities(doc) == list(record.spans)
        assert [(e.start_char, e.end_char, e.label_) for e in doc.ents] == flatten(record.spans)


def pieces(record):
    position = 0
    for start, end, label in record.spans:
        yield record.text[position:start], None
        yield record.text[start:end], label
        position = end
    yield record.text[position:], None


def as_msra(record):
    tags = {"PER": "nr", "LOC": "ns", "ORG": "nt", None: "o"}
    return " ".join(f"{text}/{tags[label]}" for text, label in pieces(record) if text)


def as_aishell(record):
    marks = {"PER": "[{}]", "LOC": "({})", "ORG": "<{}>", None: "{}"}
    return "U1 " + "".join(marks[label].format(text) for text, label in pieces(record))


def as_cluener(record):
    labels = {}
    for start, end, label in record.spans:
        places = labels.setdefault(label, {}).setdefault(record.text[start:end], [])
        places.append([start, end - 1])
    return json.dumps({"text": record.text, "label": labels})


def as_prodigy(record):
    spans = [span._asdict() for span in record.spans]
    return json.dumps({"text": record.text, "spans": spans, "answer": "accept"})


def as_brat(record):
    spans = enumerate(record.spans)
    return "".join(f"T{n}\t{label} {a} {b}\t{record.text[a:b]}\n" for n, (a, b, label) in spans)


WRITERS = {
    "msra": as_msra,
    "aishell-ner": as_aishell,
    "cluener": as_cluener,
    "prodigy": as_prodigy,
    "brat": as_brat,
}


@pytest.mark.parametrize("format", WRITERS)
@given(record=records('孙磊成都😀𠮷\u200b\\"#0é', flat=True))
def test_readers_keep_text_and_offsets(folder, format, record):
    (folder / "in.txt").write_text(record.text, encoding="utf-8")
    (folder / "in.ann").write_text(WRITERS[format](record), encoding="utf-8")
    [found] = read_corpus(folder / "in.ann", format=format)
    assert (found.text, found.spans) == (record.text, record.spans)


@given(record=records("孙磊😀𠮷a", flat=True))
def test_offsets_in_utf16_units_come_back_as_code_points(folder, record):
    def units(offset):
        return len(record.text[:offset].encode("utf-16-le")) // 2

    spans = [[units(start), units(end), label] for start, end, label in record.spans]
    (folder / "wide").write_text(json.dumps({"text": record.text, "label": spans}))
    assert read_corpus(folder / "wide", offsets="utf-16") == [record]


@given(words=st.lists(st.text("ab😀𠮷", min_size=1), min_size=2, max_size=5))
def test_swne_keeps_its_tokens(folder, words):
    dialogue = {"sentences": [words], "named_entities": [[0, 1, len(words), "PER"]]}
    (folder / "swne").write_text(json.dumps(dialogue))
    text = " ".join(words)
    assert read_corpus(folder / "swne") == [Record(text, ((len(words[0]) + 1, len(text), "PER"),))]
