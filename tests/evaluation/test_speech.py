import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy.core.errors import InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.evaluation.scores.speech import strip_writing


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Well , [New York|GPE] , I guess .", "well [new york|GPE] i guess"),
        ("\"[O'Hare|FAC]\" isn't in the [U.S.|GPE]", "[o'hare|FAC] isn't in the [us|GPE]"),
        ("[Ann|PER] 's 'dog'", "[ann|PER] 's dog"),
        ("[Winston-Salem|GPE],[AT&T|ORG]", "[winston salem|GPE] [at&t|ORG]"),
        ("Up [3.5%|PCT], to [1,500|NUM].", "up [3.5%|PCT] to [1,500|NUM]"),
        ("[孙磊|PER]，看[《色，戒》|ART]。OK！", "[孙磊|PER]看[色戒|ART]ok"),
        ("İ😀，[𠮷田|PER]", "i̇😀[𠮷田|PER]"),
        ("……", ""),
    ],
)
def test_entities_follow_their_words(marked, written, spoken):
    assert strip_writing(marked(written)) == marked(spoken)


def test_tokens_of_punctuation_go():
    record = Record("Hi , A-B", (), tokens=((0, 2), (3, 4), (5, 8)))
    assert strip_writing([record])[0].tokens == ((0, 2), (3, 4), (5, 6))


def test_an_entity_with_no_words_is_reported(marked):
    with pytest.warns(InputWarning, match="1 entities are empty"):
        assert strip_writing(marked("a [--|X] b")) == marked("a b")


@given(st.text("aBİ1 ,.-'，孙😀\n", min_size=1), st.data())
def test_an_entity_keeps_exactly_its_letters(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    with warnings.catch_warnings(action="ignore"):
        (spoken,) = strip_writing([Record(text, (Entity(start, end, "X"),))])
    kept = "".join(spoken.text[a:b] for a, b, _ in spoken.spans)
    assert [*filter(str.isalnum, kept)] == [*filter(str.isalnum, text[start:end].lower())]
    assert spoken.text == " ".join(spoken.text.split())
