"""Exports as doccano, Label Studio and brat write them."""

import json
from pathlib import Path

import pytest

from ncner_spacy import Entity, InputError, InputWarning, Record
from ncner_spacy.corpus import check_corpus, read_corpus, to_doccano, write_corpus

CASES = Path(__file__).parents[1] / "cases" / "files"
TEXT, OTHER = "孙磊到了", "今天下雨"
PER, ORG = (0, 2, "PER"), (0, 2, "ORG")
REGION = {"start": 0, "end": 2, "text": "孙磊", "labels": ["PER"]}
BOOKKEEPING = {"annotator": "a@b.cn", "created_at": "2024-05-01T08:00:00Z", "lead_time": 3.5}


def doccano(*labels):
    pairs = zip((TEXT, OTHER), labels, strict=False)
    return [{"id": n, "text": text, "label": spans} for n, (text, spans) in enumerate(pairs, 1)]


def row(number, annotation, regions=None, **fields):
    labels = {} if regions is None else {"ner": regions}
    return {"id": number, **fields, **labels, "annotation_id": annotation, **BOOKKEEPING}


def test_doccanos_texts_with_no_entities_are_counted_and_the_user_can_decide(read):
    rows = doccano([PER], [])
    assert read(rows, warns="1 of 2 texts have no entities")[1] == (OTHER, [])
    assert read(rows, unmarked="negative")[1] == (OTHER, [])
    assert read(rows, unmarked="skip") == [(TEXT, [PER]), (OTHER, None)]
    assert read([[OTHER, {"entities": []}]]) == [(OTHER, [])]
    with pytest.raises(InputError, match="negative or skip"):
        read(rows, unmarked="drop")


def test_brats_empty_files_are_counted_once_for_the_folder(ncner, save, tmp_path):
    for name, text, marks in (
        ("a", TEXT, "T1\tPER 0 2\t孙磊\n"),
        ("b", OTHER, ""),
        ("c", "好", ""),
    ):
        save(text, f"in/{name}.txt"), save(marks, f"in/{name}.ann")
    [finding] = check_corpus(tmp_path / "in").findings
    assert (finding.kind, finding.cause[:6]) == ("untouched", "2 of 3")
    assert "--unmarked skip" in finding.remedy
    assert ncner("convert", tmp_path / "in", tmp_path / "a.jsonl", "--unmarked", "skip").code == 0
    assert [record.spans for record in read_corpus(tmp_path / "a.jsonl")] == [(PER,), None, None]


def test_evaluate_leaves_out_skipped_texts(ncner, save, tiny_folder):
    options = ["-m", tiny_folder, "--json", "--unmarked", "skip"]
    assert json.loads(ncner("evaluate", save(doccano([PER], [])), *options).out)["texts"] == 1


@pytest.mark.parametrize("field", ["text", "content", "内容"])
def test_json_min_tells_untouched_from_empty_whatever_its_text_is_called(read, field):
    others = {"link": "https://example.com/1", "channel": "phone"}
    rows = [
        row(1, None, **{field: "没人看过"}, **others),
        row(2, 5, **{field: OTHER}, **others),
        row(3, 6, [REGION], **{field: TEXT}, **others),
        {"id": 4, field: "也没人看"},
    ]
    expected = [("没人看过", None), (OTHER, []), (TEXT, [PER]), ("也没人看", None)]
    assert read(json.dumps(rows)) == expected


def test_json_min_with_no_stored_text_takes_the_field_that_is_no_address(read):
    bare = [{"start": 0, "end": 2, "labels": ["PER"]}]
    assert read([row(1, 1, bare, link="https://example.com/1", body=TEXT)]) == [(TEXT, [PER])]


@pytest.mark.parametrize("address", ["https://example.com/a.txt", "/data/upload/1/a.txt"])
@pytest.mark.parametrize("field", ["text", "url"])
def test_an_address_is_not_the_text(read, field, address):
    data, bare = {field: address, "title": OTHER}, {"start": 0, "end": 2, "labels": ["PER"]}
    task = {"id": 1, "data": data, "annotations": [{"result": [{"value": bare}]}]}
    for value in (row(1, 1, [bare], **data), task):
        with pytest.raises(InputError, match="address of its text"):
            read([value])


def test_json_mins_rows_for_one_task_count_once_or_conflict(read):
    agreed = [row(1, n, [REGION], text=TEXT) for n in (1, 2)]
    assert read(agreed, warns="once for each annotator") == [(TEXT, [PER])]
    for regions in (None, [REGION | {"labels": ["ORG"]}]):
        with pytest.raises(InputError, match="line 3: .* differ: another at line 1"):
            read([*agreed, row(1, 3, regions, text=TEXT)])
    assert read([*agreed, row(1, 3, text=TEXT)], lenient=True, warns="the last") == [(TEXT, [])]


def test_doccanos_files_for_each_member_are_one_corpus(save, read):
    first, second = doccano([PER], []), doccano([PER], [(0, 2, "DATE")])
    save(first, "export/admin.jsonl")
    folder = save(second, "export/member.jsonl").parent
    expected = [(TEXT, [PER]), (OTHER, [(0, 2, "DATE")])]
    with pytest.warns(InputWarning, match="2 texts come once for each annotator"):
        assert [(r.text, list(r.spans)) for r in read_corpus(folder)] == expected
    assert read(first + second, warns="each counts once") == expected
    with pytest.raises(InputError, match="differ"):
        read_corpus(folder, unmarked="negative")


def test_train_stops_where_members_disagree(ncner, save, tmp_path):
    save(doccano([PER]), "export/admin.jsonl"), save(doccano([ORG]), "export/member.jsonl")
    code, _, err = ncner("train", tmp_path / "export", "-o", tmp_path / "run", "--encoder", "cnn")
    assert code == 2 and all(word in err for word in ("admin.jsonl", "member.jsonl", "--lenient"))
    assert not (tmp_path / "run").exists()


def test_doccano_gets_its_editors_offsets_and_gives_them_back(read, tmp_path):
    record = Record("😀𠮷田到了", (Entity(1, 3, "PER"),))
    line = to_doccano(record)
    assert line["label"] == [[2, 5, "PER"]]
    assert to_doccano(Record(TEXT, (Entity(*PER),))) == {"text": TEXT, "label": [list(PER)]}
    write_corpus([record], tmp_path / "a.jsonl", "doccano")
    assert read((tmp_path / "a.jsonl").read_bytes()) == [(record.text, [(1, 3, "PER")])]


def test_brats_event_triggers_are_no_entities(read, save):
    save(TEXT, "a.txt")
    marks = "T1\tPER 0 2\t孙磊\nT2\tArrive 2 4\t到了\nE1\tArrive:T2 Agent:T1\n"
    assert read(marks, name="a.ann", warns="1 spans are the triggers") == [(TEXT, [PER])]


@pytest.mark.parametrize(
    ("marks", "span"),
    [
        ("2 4\t磊磊", (1, 3)),
        ("2 4", (1, 3)),
        ("0 3\t\ufeff孙磊", (0, 2)),
        ("0 2\t孙磊", (0, 2)),  # An editor added the mark after the annotation.
    ],
)
def test_brat_counts_a_byte_order_mark(read, save, marks, span):
    save("孙磊磊磊到了", "a.txt", "utf-8-sig")
    assert read(f"T1\tPER {marks}\n", name="a.ann") == [("孙磊磊磊到了", [(*span, "PER")])]


def test_a_hypertext_export_is_refused_by_name(read):
    with pytest.raises(InputError, match="HyperText"):
        read_corpus(CASES / "label-studio-html.json")
    region = {"start": "/p[1]", "end": "/p[1]", "startOffset": 0, "hypertextlabels": ["PER"]}
    with pytest.raises(InputError, match="HyperText"):
        read([row(1, 1, [region], html=f"<p>{TEXT}</p>")])


def test_whole_sentences_as_tokens_are_reported(ncner):
    code, out, _ = ncner("check", CASES / "sentence-as-token.conll")
    assert code == 0 and "2 whole sentences are single tokens" in out
