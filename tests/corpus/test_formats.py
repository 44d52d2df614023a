import json

import pytest

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import parse_brackets, parse_record, read_corpus, to_label_studio

TEXT = "孙磊到了"
SPAN = {"start": 0, "end": 2, "label": "PER"}
REGION = {"start": 0, "end": 2, "text": "孙磊", "labels": ["PER"]}
EXPECTED = [(TEXT, [(0, 2, "PER")])]


def annotation(*regions, **fields):
    return {"result": [{"type": "labels", "value": region} for region in regions], **fields}


def task(*annotations):
    return {"id": 7, "data": {"text": TEXT}, "annotations": list(annotations)}


OBJECTS = [
    ("jsonl", {"text": TEXT, "spans": [SPAN]}),
    ("jsonl", {"Text": TEXT, "Spans": [{"Start": "0", "End": 2.0, "Label": "PER"}]}),
    ("cluener", {"text": TEXT, "label": {"PER": {"孙磊": [[0, 1]]}}}),
    ("doccano", {"text": TEXT, "label": [[0, 2, "PER"]]}),
    ("doccano", {"data": TEXT, "labels": [[0, 2, "PER"]]}),
    ("doccano", {"text": TEXT, "entities": [{"start_offset": 0, "end_offset": 2, "label": "PER"}]}),
    ("doccano", [TEXT, {"entities": [[0, 2, "PER"]]}]),
    ("prodigy", {"text": TEXT, "spans": [SPAN], "answer": "accept", "_input_hash": 1}),
    ("label-studio", task(annotation(REGION))),
    ("label-studio", task(annotation(REGION, ground_truth=True), annotation())),
    ("label-studio", task(annotation(REGION), annotation(was_cancelled=True))),
    ("label-studio", task(annotation(REGION)) | {"data": {"body": TEXT, "site": "news"}}),
    ("label-studio", {"text": TEXT, "id": 7, "ner": [REGION], "annotation_id": 1}),
]


@pytest.mark.parametrize(("name", "value"), OBJECTS)
def test_json_is_read_as_lines_as_an_array_and_indented(read, name, value):
    assert read([value], format=name) == read([value]) == EXPECTED
    assert read(json.dumps([value])) == read(json.dumps([value], indent=2)) == EXPECTED


def test_objects_that_take_several_lines_are_read(read):
    assert read(json.dumps(OBJECTS[0][1], indent=2) * 2) == EXPECTED * 2


@pytest.mark.parametrize(
    "line", ["孙磊/nr 到了/o \n", "孙磊/NR\t到了/O", "a [孙磊]到了\n", "U01\t[孙磊]到了\r\n\r\n"]
)
def test_inline_formats(read, line):
    assert read(line) == read("A title\n" + line, warns="line 1: 'A title'") == EXPECTED


def test_a_chunk_may_hold_a_slash(read):
    assert read("1/2的/o 成都/ns") == [("1/2的成都", [(4, 6, "LOC")])]


def test_brackets_nest():
    assert parse_brackets("<(成都)大学>的") == ("成都大学的", ((0, 2, "LOC"), (0, 4, "ORG")))


def test_swne_gives_a_record_for_each_sentence(read):
    sentences = [[""], ["In", "New", "York", "."], ["Yes"]]
    dialogue = {"doc_id": "d", "sentences": sentences, "named_entities": [[1, 1, 3, "GPE"]]}
    assert read([dialogue]) == [("In New York .", [(3, 11, "GPE")]), ("Yes", [])]


def test_no_entities_differs_from_not_annotated(read):
    values = [{"text": TEXT}, {"text": TEXT, "spans": []}, task(), task(annotation())]
    assert [spans for _, spans in read(values)] == [None, [], None, []]


def test_a_rejected_prodigy_task_is_reported(read):
    values = [{"text": TEXT, "spans": [SPAN], "answer": a} for a in ("reject", "accept")]
    assert read(values, warns="line 1: the answer for") == EXPECTED


def test_an_exported_prediction_that_no_one_reviewed_is_not_annotation(read):
    exported = task() | {"predictions": [annotation(REGION)]}
    assert read([exported], warns="no one has reviewed") == [(TEXT, None)]


def test_entities_under_an_unknown_key_are_reported(read):
    assert read([{"text": TEXT, "names": [SPAN]}], warns="'names' is not read") == [(TEXT, None)]


def test_brat_is_read_from_either_file_or_the_folder(save):
    text = save("孙磊到了成\n都的东和西门", "brat/a.txt")
    ann = save("T1\tPER 0 2\t孙磊\nR1\tAt Arg1:T1 Arg2:T2\n#1\tNotes T1\tok\n", "brat/a.ann")
    save("[entities]\nPER\n", "brat/annotation.conf")
    for path in (text, ann, ann.parent):
        assert [(r.id, r.spans) for r in read_corpus(path)] == [("a", ((0, 2, "PER"),))]
    save("T1\tLOC 4 5;6 7\t成 都\nT2\tFAC 8 9;11 12\t东 门\n", "brat/a.ann")
    with pytest.warns(InputWarning, match="2 fragments") as caught:
        [record] = read_corpus(ann)
    assert record.spans == ((4, 7, "LOC"), (8, 9, "FAC"), (11, 12, "FAC"))
    assert len(caught) == 2


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "the file is empty"),
        ("[]", {}, "no records"),
        ("孙磊到了。\n", {}, "no annotation was recognised"),
        ("U01 孙磊到了\n", {}, "may be a plain transcript"),
        ("T1\tPER 0 2\t孙磊\n", {}, "brat needs both files"),
        ("U01 [孙磊]到了\nU02 [孙磊)\n", {}, r"line 2: \) closes \["),
        ("U01 [孙磊]到了\nU02 <成都\n", {}, "line 2: < is never closed"),
        ("孙磊/nr 到了/v\n", {}, "line 1: '到了/v' has a tag other than"),
        ('{"text": "a"}\n{"text": \n', {}, "line 2: this is not valid JSON"),
        ('[\n{"text": "a"},\n{"text": 3}\n]', {}, 'line 3: "text" should be a string'),
        ('[\n{"text": "a"},\n', {}, "the file was cut"),
        ('{"text": "a", "spans": [[0, 1, "X"]], "spans": []}', {}, "'spans' comes twice"),
        ('{"text": "\\ud83d"}', {}, "half of a UTF-16 pair"),
        ([{"text": TEXT, "spans": [SPAN | {"end": True}]}], {}, "should be a whole number"),
        ([{"text": TEXT, "spans": [SPAN], "label": [[0, 1, "X"]]}], {}, "pass --format jsonl"),
        ([{"text": TEXT, "label": [[0, 2, "PER"]]}], {"format": "jsonl"}, "format doccano, not"),
        ([task(annotation(REGION), annotation())], {}, "record '7', .* 2 annotations that differ"),
        ("孙 O\n", {"format": "xml"}, "not a corpus format"),
        ("孙 O\n", {"format": "spacy"}, "not a whole spaCy DocBin"),
    ],
)
def test_bad_input_names_its_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def test_limits_on_length_and_nesting(read):
    with pytest.raises(InputError, match="line 2: .*limit of 10,000,000 characters"):
        read("孙 O\n" + "x" * 10_000_001, format="columns")
    for content in ('{"text": "a", "x": ' + "[" * 10**5 + "}", "[" * 10**5, "U1 [a]" + "(" * 999):
        with pytest.raises(InputError, match="line 1: .*limit of 100 levels"):
            read(content)
    assert read([{"text": "[" * 999}]) == [("[" * 999, None)]


def test_one_line_of_jsonl():
    line = json.dumps({"id": 3, "text": TEXT, "spans": [SPAN]})
    assert parse_record(line) == Record(TEXT, (Entity(0, 2, "PER"),), "3")
    assert parse_record('{"text": "a", "spans": 1}', spans=False) == Record("a")
    with pytest.raises(InputError, match="in.jsonl, line 9: a record should be an object"):
        parse_record("[1]", "in.jsonl", 9)


def test_a_label_studio_task_takes_its_lowest_score():
    record = Record("孙磊到成都", (Entity(0, 2, "PER"), Entity(3, 5, "LOC")))
    [prediction] = to_label_studio(record, [0.9, 0.6], model="mine")["predictions"]
    assert (prediction["score"], prediction["model_version"]) == (0.6, "mine")
    assert [result["score"] for result in prediction["result"]] == [0.9, 0.6]
    assert prediction["result"][0]["value"] == REGION
