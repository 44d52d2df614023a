"""Damaged files give records whose spans fit, or an InputError that names the file."""

import json
import os
import random

import pytest

from ncner_spacy.core.errors import InputError
from ncner_spacy.corpus import FORMATS, check_corpus, read_corpus, read_lines

pytestmark = pytest.mark.filterwarnings("ignore::ncner_spacy.errors.InputWarning")

ROUNDS = int(os.environ.get("NCNER_FUZZ_ROUNDS", "150"))
TEXT = "😀孙磊\r\n到了成都"
SPAN = {"start": 1, "end": 3, "label": "PER", "text": "孙磊"}
REGION = {"start": 1, "end": 3, "labels": ["PER"], "text": "孙磊"}
OBJECTS = [
    {"id": "a", "text": TEXT, "spans": [SPAN]},
    {"text": TEXT, "label": {"PER": {"孙磊": [[1, 2]]}}},
    {"id": 1, "data": TEXT, "label": [[1, 3, "PER"]], "entities": [SPAN]},
    {"text": TEXT, "spans": [SPAN], "tokens": [SPAN], "answer": "accept"},
    {"data": {"text": TEXT}, "annotations": [{"result": [{"value": REGION}]}], "predictions": [1]},
    {"text": TEXT, "label": [REGION], "annotation_id": 1},
    {"doc_id": "d", "sentences": [["In", "Rome"]], "named_entities": [[0, 1, 2, "GPE"]]},
]
FILES = [
    "孙 B-PER\n磊 E-PER\n到 O\n\n成\tB-LOC\n都\tI-LOC\n",
    'sentence,word,tag\n1,New,B-LOC\n1,York,I-LOC\n1,",",O\n2,Yes,O\n',
    "1\t孙0\tO\tB-PER\n2\t磊1\tO\tI-PER\n",
    "孙磊/nr 到了/o 成都/ns\n好/o\n",
    "U1 [孙磊]到了<(成都)大学>\nU2 好\n",
    "T1\tPER 1 3\t孙磊\nT2\tLOC 5 6;7 9\t到 成都\nR1\tAt Arg1:T1 Arg2:T2\n",
    *(json.dumps(value, ensure_ascii=False) + "\n" for value in OBJECTS),
    json.dumps(OBJECTS, indent=1),
]
BYTES = [*(bytes([b]) for b in b'\0\xff\x81\r\n\t ,;"\\[]{}()<>/#-09BOT'), b"9" * 5000, b"\\ud800"]
VALUES = [None, True, -1, 0, 10**30, 1.5, float("nan"), "", " ", "x", [], [[]], [{}], {}, [1, 2, 3]]


def damage_bytes(data, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice([b"", *BYTES]) + data[at + chance.choice([0, 1, 3, 20]) :]
    return data


def damage_value(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.15:
        return chance.choice(VALUES)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = damage_value(value[key], chance)
    return value


def assert_clear(path, chance):
    options = {
        "format": chance.choice([None] * 20 + [name for name in FORMATS if name != "spacy"]),
        "lenient": chance.random() < 0.5,
        "offsets": chance.choice([None, None, "utf-16"]),
    }
    try:
        list(read_lines(path))
        records = read_corpus(path, **options)
    except InputError as error:
        assert path.stem in str(error)
        assert len(error.cause) < 500
        return
    for record in records:
        assert all(0 <= a < b <= len(record.text) and label for a, b, label in record.spans or ())
    assert check_corpus(records).corpora[0].texts == len(records)


@pytest.mark.parametrize("number", range(len(FILES)))
def test_damaged_bytes(save, number):
    chance = random.Random(number)
    save(TEXT, "fuzzed.txt")
    for _ in range(ROUNDS):
        data = FILES[number].encode(chance.choice(["utf-8"] * 6 + ["utf-16", "gb18030"]))
        assert_clear(save(damage_bytes(data, chance), "fuzzed.data"), chance)


@pytest.mark.parametrize("number", range(len(OBJECTS)))
def test_damaged_json_values(save, number):
    chance = random.Random(number)
    for _ in range(ROUNDS):
        assert_clear(save([OBJECTS[number], damage_value(OBJECTS[number], chance)]), chance)
