from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy import Entity
from ncner_spacy.core.folding import fold
from ncner_spacy.core.reach import out_of_reach, sentence_cuts
from ncner_spacy.network.passages import Passage, cut_for_prediction, cut_for_training
from tests.small_models import blank


@given(st.text(st.characters()))
def test_folding_never_moves_an_offset(text):
    assert len(fold(text)) == len(text)
    assert "\0" not in fold(text)


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("ＩＢＭ Apple", "ibm﹍apple"),
        ("劉德華在廣州", "刘德华在广州"),
        ("乾隆", "乾隆"),
        ("\u2fa6华⻢", "金华马"),
        ("“José”,\u200c\ue456", '"jose"，﹍□'),
        ("㎏•", "㎏·"),
    ],
)
def test_folding(text, folded):
    assert fold(text) == folded


@given(st.text("字a😀 \n\u3000"))
def test_the_tokeniser_keeps_the_text(text):
    assert NLP(text).text == text


NLP = blank()


def test_sentences_end_at_full_stops_and_lines_but_not_in_titles():
    assert sentence_cuts("他说：“好。”她看《你。我》！\r\n完。") == [7, 17]


@given(st.integers(1, 400), st.integers(1, 40))
def test_every_span_is_owned_by_exactly_one_window(length, max_width):
    passages = list(cut_for_prediction("字" * length, [], doc=0, window=80, max_width=max_width))
    assert max(len(passage.units) for passage in passages) <= 80
    for start in range(length):
        [owner] = [p for p in passages if start - p.offset in range(*(p.owned or (0, length)))]
        assert min(start + max_width, length) <= owner.offset + len(owner.units)


def test_training_cuts_go_round_entities():
    whole = Passage("字" * 25, gold=(Entity(8, 13, "ORG"),))
    pieces = list(cut_for_training(whole, [], window=10))
    assert [(piece.offset, piece.gold) for piece in pieces] == [
        (0, ()),
        (8, ((0, 5, "ORG"),)),
        (18, ()),
    ]


@pytest.mark.parametrize(
    ("span", "reason"),
    [((0, 2), None), ((0, 5), "longer"), ((1, 3), "white"), ((3, 6), "holds"), ((5, 8), "crosses")],
)
def test_reach(span, reason):
    text = "甲乙 丙,丁。戊"
    said = out_of_reach(text, *span, cuts=sentence_cuts(text), max_width=4, delimiters="，")
    assert said is None if reason is None else reason in said


def test_folding_is_that_of_format_version_1():
    """Saved weights depend on it. These blocks are the same in every version of Unicode."""
    blocks = [(0, 0x250), (0x2010, 0x2027), (0x2F00, 0x2FD6), (0x3000, 0x3040), (0x3400, 0x4DB6)]
    blocks += [(0x4E00, 0x9FA6), (0xFF01, 0xFF9F)]
    folded = fold("".join(chr(point) for block in blocks for point in range(*block)))
    assert sha256(folded.encode()).hexdigest()[:16] == "e3a30ddaf2ac21ba"
