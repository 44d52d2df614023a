"""A recogniser that was right scores no error, and one that was nearly right scores some."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from ncner_spacy.asr import Transcript, read_equivalents, score_asr, score_pairs
from ncner_spacy.asr.normalisation.normaliser import Normaliser
from ncner_spacy.asr.transcripts.transcript import Choice
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import parse_brackets
from ncner_spacy.errors import InputError


def pairs(kind):
    files = {lang: Path(__file__).parent / "pairs" / f"{lang}-{kind}.txt" for lang in ("zh", "en")}
    return [
        (lang, *line.split(" | "))
        for lang, path in files.items()
        for line in path.read_text("utf-8").splitlines()[1:]
    ]


def score(said, heard, **options):
    sides = (Record(side, ()) if isinstance(side, str) else side for side in (said, heard))
    return score_pairs([tuple(sides)], **options)


def both_ways(one, other, **options):
    return score(one, other, **options).edits, score(other, one, **options).edits


@pytest.mark.parametrize("lang, said, heard", pairs("right"))
def test_a_right_reading_is_no_error(lang, said, heard):
    assert both_ways(said, heard, lang=lang) == (0, 0)


@pytest.mark.parametrize("lang, said, heard", pairs("wrong"))
def test_a_near_miss_stays_an_error(lang, said, heard):
    assert 0 not in both_ways(said, heard, lang=lang)


@pytest.mark.parametrize("lang, between", [("zh", "，然后他说，"), ("en", ", and then she said, ")])
def test_a_long_recording_has_the_errors_of_its_parts(lang, between):
    parts = [part[1:] for kind in ("right", "wrong") for part in pairs(kind) if part[0] == lang]
    said, heard = (between.join(side) for side in zip(*parts, strict=True))
    assert score(said, heard, lang=lang).edits == sum(score(*p, lang=lang).edits for p in parts)


@pytest.mark.parametrize(
    "said, heard, edits, units",
    [
        ("九八年", "99年", 1, 3),
        ("98年", "九九年", 1, 3),
        ("幺三八零零幺三八零零零", "138 0013 8001", 1, 11),
        ("five five five twelve thirty five", "555-1234", 1, 6),
        ("it cost five million dollars", "it cost $5B", 1, 5),
        ("$5M", "", 3, 3),
        ("don't go", "do go", 1, 2),
    ],
)
def test_a_wrong_number_costs_only_its_wrong_words(said, heard, edits, units):
    result = score(said, heard)
    assert (result.edits, result.reference_units) == (edits, units)


def test_a_list_of_dates_matches_in_another_format():
    days = [(month, day) for month in range(1, 13) for day in (13, 28)]
    said = " ".join(f"{day}.{month}.2024" for month, day in days)
    heard = " ".join(f"2024-{month:02}-{day}" for month, day in days)
    assert score(f"due {said}", f"due {heard}").edits == 0
    assert score(f"due {said}", f"due {heard.replace('06-28', '06-27')}").edits == 1


def test_a_corpus_may_hold_both_languages():
    mixed = [("三点半见", "3:30见"), ("see you at half past three", "see you at 3:30")]
    assert [score(*pair, lang=lang).edits for lang in ("zh", "en") for pair in mixed] == [0] * 4


def test_raw_takes_no_other_reading():
    assert score("九八年 colour OK", "98年 color okay", raw=True).edits == 4


def test_entities_follow_the_reading_that_was_taken():
    said, heard = (
        Record(*parse_brackets(t)) for t in ("98年[李谷一]在(302室)", "九八年[李谷一]在(三零二室)")
    )
    assert score(said, heard).overall.intact == 2
    name = (Entity(0, 4, "PER"),)
    assert score(Record("Mara is late", name), Record("Mara's late", name)).overall.intact == 1


@pytest.mark.parametrize(
    "said, heard, option, edits",
    [
        ("um I uh think so", "I think so, hmm", "drop_fillers", 0),
        ("嗯好的呃明天啊", "好的明天", "drop_fillers", 0),
        ("5 mm", "5", "drop_fillers", 1),
        ("等一会儿去哪儿玩儿", "等一会去哪玩", "fold_erhua", 0),
        ("他的女儿和儿子", "他的女和子", "fold_erhua", 2),
    ],
)
def test_switches(said, heard, option, edits):
    assert both_ways(said, heard, **{option: True}) == (edits, edits)
    assert score(said, heard).edits > 0


def test_equivalents_hold_on_either_side_and_are_named():
    groups = [("Brightlane", "Bright Lane", "布莱特"), ("帐号", "账号"), ("3M", "triple em")]
    assert both_ways("Bright Lane的帐号", "布莱特的账号", equivalents=groups) == (0, 0)
    assert both_ways("triple em", "three M", equivalents=groups) == (0, 0)
    assert score("帐号 帐篷", "账号 账篷", equivalents=groups, raw=True).edits == 1
    assert both_ways("doctor", "drive", equivalents=[("d", "doctor"), ("d", "drive")]) == (1, 1)
    result = score_asr([Record("好", ())], {"x": [Record("好", ())]}, equivalents=groups)
    assert "equivalents: 3" in result.to_dict()["normalisation_steps"]
    with pytest.raises(InputError, match="two phrases or more"):
        score("a", "b", equivalents=["a", "b"])


@pytest.mark.parametrize(
    "line", ["a b\tc", "a b = c", "a b => c", '"a b",c,,', "a b；c", " a b | c ", "a b / c"]
)
def test_equivalents_as_people_type_them(tmp_path, line):
    path = tmp_path / "same.txt"
    path.write_text(f'# ours\r\n\r\n{line}\r\n帐号 账号\r\n,,\r\n"1,000", a grand', "utf-16")
    assert read_equivalents(path) == [("a b", "c"), ("帐号", "账号"), ("1,000", "a grand")]


@pytest.mark.parametrize("text, cause", [("a=b\ngoing to gonna", "line 2"), ("#", "there are no")])
def test_unclear_equivalents_are_refused(tmp_path, text, cause):
    (tmp_path / "same.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_equivalents(tmp_path / "same.txt")


def with_choices(slots):
    """A transcript of slots, each a list of wordings of which the first is written."""
    text, choices = "", []
    for first, *others in slots:
        choices += [Choice(len(text), len(text) + len(first), tuple(others))] * bool(others)
        text += f"{first} "
    return Transcript(text, (), choices=tuple(choices))


def test_a_choice_may_be_a_number_or_nothing():
    said = with_choices([["uh", ""], ["fifty", "15"], ["million"]])
    results = [
        score(said, heard) for heard in ("fifteen million", "uh 50 million", "um 16 million")
    ]
    assert [(result.edits, result.reference_units) for result in results] == [
        (0, 2),
        (0, 3),
        (2, 3),
    ]


phrases = st.lists(st.sampled_from("abcd"), max_size=3).map(" ".join)
slots = st.lists(st.lists(phrases, min_size=1, max_size=3), max_size=4)


@settings(max_examples=200)
@given(slots, slots)
def test_the_search_finds_the_closest_of_all_wordings(ours, theirs):
    said, heard = ([" ".join(path).split() for path in product(*side)] for side in (ours, theirs))
    least = min(Levenshtein.distance(*pair) for pair in product(said, heard))
    assert score(with_choices(ours), with_choices(theirs), raw=True).edits == least


pieces = [*"0123456789.,:/-~$¥%年月元万点到 mk", "00", "12", "2024", " pm", "th", "may ", "'s", "½"]
numeric = st.lists(st.sampled_from(pieces), max_size=10).map("".join)


@settings(max_examples=300)
@given(numeric, numeric, st.sampled_from(["zh", "en"]))
def test_any_digits_score_and_keep_their_places(said, heard, lang):
    [utterance] = score(said, heard, lang=lang).utterances
    for side in (utterance.reference, utterance.hypothesis):
        units, starts, ends = side.words
        assert all(units) and list(starts) == sorted(starts) and list(ends) == sorted(ends)


@pytest.mark.parametrize("raw", [True, False])
def test_texts_have_the_same_words_together_as_alone(raw):
    normalise = Normaliser("zh", raw)
    texts = ["反", "覆", "", "反覆", "兩個人", "買 iPhone 15", "幺〇"]
    assert normalise.each(texts, [()] * len(texts)) == list(map(normalise, texts))
