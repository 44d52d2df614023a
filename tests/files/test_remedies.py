import pickle
import re

import pytest

from ncner_spacy import InputError
from ncner_spacy.corpus import check_corpus
from tests.release.surface import SAVED, commands


def test_an_error_keeps_its_cause_and_its_remedy_apart():
    error = pickle.loads(pickle.dumps(InputError("it is odd.", "a.txt", 3, remedy="Fix it.")))
    assert (error.cause, error.remedy) == ("it is odd.", "Fix it.")
    assert str(error) == "a.txt, line 3: it is odd. Fix it."


def test_a_finding_takes_both_from_the_error(tmp_path):
    (tmp_path / "Dr. Sun.ann").write_text("")
    [finding] = check_corpus(tmp_path / "Dr. Sun.ann").errors
    assert finding.cause == "brat needs both files of a pair."
    assert finding.remedy == "Put Dr. Sun.txt beside this one."


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("asr FILE FILE", '{"id": "1", "text": "孙磊", "spans": [[0, 9, "PER"]]}'),
        ("asr FILE FILE", '{"id": "1", "text": "😀孙磊", "spans": [[2, 4, "PER"]]}\n{"id"'),
        ("tag FILE -m MODEL --force FILE", "孙磊"),
        ("tag FILE -m MODEL --force FILE", "孙磊,CITY"),
        ("tag FILE -m MODEL --threshold CITY=0.5", "孙磊"),
    ],
)
def test_a_command_advises_only_flags_that_it_has(ncner, tmp_path, command, content):
    (tmp_path / "in.jsonl").write_text(content, encoding="utf-8")
    values = {"FILE": tmp_path / "in.jsonl", "MODEL": SAVED / "pipeline"}
    code, _, err = ncner(*(values.get(word, word) for word in command.split()))
    advised = re.findall(r"--[a-z-]+", re.sub("`ncner [^`]*`", "", err))
    assert code == 2 and set(advised) <= commands()[command.split()[0]].keys()
