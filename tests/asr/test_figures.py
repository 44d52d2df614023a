"""Hotwords, speakers, groups, the counts of utterances and confusions, and --require."""

import csv
import json
from pathlib import Path

import pytest

from ncner_spacy.asr import Transcript, read_groups, score_asr, score_pairs
from ncner_spacy.core.records import Record
from ncner_spacy.errors import InputError, InputWarning

CASES = Path(__file__).parents[1] / "cases" / "transcripts"


@pytest.fixture
def asr(ncner, monkeypatch):
    monkeypatch.chdir(CASES)
    return lambda line, *more: ncner("asr", *line.split(), *more, "--model", "blank:zh")


@pytest.fixture
def figures(asr):
    return lambda line, *more: json.loads(asr(line, *more, "--json").out)["systems"][0]


@pytest.fixture
def save(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def biasing(said, heard, *keywords):
    return score_pairs([(Record(said, ()), Record(heard, ()))], keywords=keywords).biasing


def rows(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_a_false_alarm_lowers_precision(figures):
    found = figures("falsealarm.ref.txt falsealarm.hyp.txt --keywords hotwords-plain.txt")[
        "biasing"
    ]
    assert (found["recall"], found["precision"], found["f1"]) == (1, 0.5, pytest.approx(2 / 3))
    assert (found["false_alarms"], found["missed"]) == ({"青禾镇": 1}, {})


@pytest.mark.parametrize("name", ["hotwords-funasr.txt", "hotwords-plain.txt"])
def test_funasrs_boosts_are_no_part_of_a_hotword(figures, name):
    system = figures(f"zh.ref.txt zh.hyp.txt --keywords {name}")
    assert (system["ker"], system["biasing"]["missed"]) == (1 / 6, {"林若舟": 1})


def test_a_number_after_a_space_is_a_boost_unless_it_is_said():
    with pytest.warns(InputWarning, match="read as a boost: Quillon 20, Brask 30"):
        assert biasing("call Quillon", "call Quillon", "Quillon 20", "Brask 30").hits == 1
    with pytest.warns(InputWarning, match="read as a boost: 林若舟 20"):
        assert biasing("林若舟到青禾镇", "林若舟到青禾镇", "林若舟 20", "青禾镇").hits == 2
    found = biasing("Windows 11 or iPhone 14", "Windows 10 or iPhone 14", "Windows 11", "iPhone 15")
    assert (found.spoken, found.hits) == (1, 0)


def test_each_utterance_may_have_its_own_hotwords(figures):
    found = figures("biasing.ref.tsv en.hyp.txt")["biasing"]
    assert (found["biased_edits"], found["biased_units"], found["unbiased_units"]) == (1, 1, 8)
    assert (found["biased_error_rate"], found["unbiased_error_rate"]) == (1, 0)
    assert figures("zh.ref.txt zh.hyp.txt")["biasing"] is None


def test_a_distractor_that_is_heard_is_a_false_alarm():
    said = Transcript("call Quillon soon", (), hotwords=("quillon",), distractors=("brask", "call"))
    found = score_pairs([(said, Record("call Quillon Brask", ()))]).biasing
    assert (found.false_alarms, found.biased_edits, found.unbiased_edits) == ({"brask": 1}, 0, 1)


def test_a_hotword_is_a_hit_only_in_its_place():
    assert biasing("acme is over there now", "is over there now acme", "acme").hits == 0
    assert biasing("so acme", "acme rose", "acme").hits == 1
    twice = biasing("buy acme", "buy acme acme", "acme")
    assert (twice.hits, twice.heard, twice.biased_edits, twice.unbiased_edits) == (1, 2, 1, 0)


def test_a_hotword_is_found_in_any_of_its_readings():
    found = biasing("iPhone fifteen 的 A P P", "iPhone 15的 a p p", "iPhone 15", "APP", "iphone 15")
    assert (found.spoken, found.hits, found.heard) == (2, 2, 2)


def test_a_list_that_never_occurs_gets_a_warning():
    with pytest.warns(InputWarning, match="no keyword occurs"):
        assert biasing("你好", "你好", "成都").recall is None


def test_words_under_the_wrong_speaker_count_by_speaker(asr, figures):
    assert figures("spk.ref.stm spk.hyp.stm")["edits"] == 0
    result = json.loads(asr("spk.ref.stm spk.hyp.stm --by-speaker --json").out)
    [system] = result["systems"]
    assert (result["rate_name"], system["edits"], system["reference_units"]) == ("cpWER", 8, 9)
    pairs = [(u["speaker"], u["hypothesis_speaker"], u["edits"]) for u in system["utterances"]]
    assert (pairs, result["utterances"]) == ([("A", "X", 4), ("B", None, 4)], 1)


def test_speakers_pair_by_their_words_and_systems_still_compare(asr, save):
    def stm(name, *turns):
        lines = (f"{m} 1 {s} {t} {t + 1} {w}\n" for m in "mn" for t, (s, w) in enumerate(turns))
        return save(name, "".join(lines))

    said = stm("ref.stm", ("A", "it is 3:30"), ("B", "thanks"), ("A", "bye"))
    right = stm("a.stm", ("2", "it is half past three"), ("2", "bye"), ("1", "thanks"))
    extra = stm("b.stm", ("1", "it is 3:30"), ("2", "thanks"), ("3", "bye"))
    result = json.loads(asr("--by-speaker --json", said, right, extra).out)
    assert [system["edits"] for system in result["systems"]] == [0, 4]
    assert result["comparisons"][0]["difference"] == pytest.approx(4 / 12)


def test_by_speaker_needs_speakers(asr):
    refused = asr("zh.ref.txt zh.hyp.txt --by-speaker")
    assert refused.code == 2 and "the reference names no speakers" in refused.err
    assert "counts as one speaker's" in asr("overlap.ref.stm overlap.hyp.ctm --by-speaker").err


def test_overlapped_speech_gets_a_warning(asr):
    outcome = asr("overlap.ref.stm overlap.hyp.ctm --json")
    assert "overlap in 16.7%" in outcome.err and "--by-speaker" in outcome.err
    assert json.loads(outcome.out)["overlap"] == pytest.approx(1 / 6)
    assert "overlap" not in asr("ref.seglst.json hyp.seglst.json").err


def test_groups_have_rates_and_intervals():
    said = [Record("孙磊到了", (), str(number)) for number in range(200)]
    heard = [Record("孙蕾到了" if n < 40 else "孙磊到了", (), str(n)) for n in range(200)]
    groups = {str(number): "南" if number < 100 else "北" for number in range(199)}
    with pytest.warns(InputWarning, match=r"under \(none\): 199"):
        found = score_asr(said, {"x": heard}, groups=groups).systems[0].groups["group"]
    counts = {name: (group.utterances, group.rates["error_rate"]) for name, group in found.items()}
    assert counts == {"南": (100, 0.1), "北": (99, 0), "(none)": (1, 0)}
    assert found["南"].intervals["error_rate"] == pytest.approx((0.076, 0.124), abs=0.004)
    with pytest.raises(InputError, match="the reference has '0', and the groups 'u1'"):
        score_asr(said, {"x": heard}, groups={"u1": "南"})


@pytest.mark.parametrize(
    "text, name",
    [
        ("u1 far north\n\nu2  south\n", "group"),
        ("u1,far north\r\nu2,south", "group"),
        ("utt_id accent\nu1 far north\nu2 south\n", "accent"),
        ("Our calls\n\naccent;ID\nfar north;u1\n;\nsouth;u2\n", "accent"),
    ],
)
def test_groups_as_people_save_them(save, text, name):
    assert read_groups(save("groups.txt", text)) == {name: {"u1": "far north", "u2": "south"}}


@pytest.mark.parametrize(
    "text, cause", [("u1 a\nu1 b\n", "line 2.*both"), ("u1\nu2\n", "no groups")]
)
def test_unclear_groups_are_refused(save, text, cause):
    with pytest.raises(InputError, match=cause):
        read_groups(save("groups.txt", text))


def test_each_column_is_a_way_of_grouping(asr, figures, save):
    groups = save("groups.csv", "id,accent,noise\nu1,north,loud\nu2,south,loud\n")
    found = figures("zh.ref.txt zh.hyp.txt --groups", groups)["groups"]
    assert (found["accent"]["north"]["error_rate"], found["noise"]["loud"]["edits"]) == (1 / 12, 1)
    assert "By accent" in asr("zh.ref.txt zh.hyp.txt --groups", groups).out


def test_speakers_may_be_grouped(figures, save):
    groups = save("roles.txt", "A agent\nB caller\n")
    found = figures("ref.seglst.json hyp.seglst.json --by-speaker --groups", groups)["groups"]
    assert {name: g["error_rate"] for name, g in found["group"].items()} == {
        "agent": 0.2,
        "caller": 0,
    }


def test_utterances_and_confusions_in_json_and_csv(figures, save, tmp_path):
    said, heard = (
        save("r.txt", "u1 the cat sat\nu2 =the cat\n"),
        save("h.txt", "u1 a cat\nu2 a cat too\n"),
    )
    files = ("--utterances-csv", tmp_path / "u.csv", "--confusions-csv", tmp_path / "c.csv")
    system = figures("", said, heard, *files)
    keys = ("id", "substitutions", "deletions", "insertions", "error_rate")
    counts = [[utterance[key] for key in keys] for utterance in system["utterances"]]
    assert counts == [["u1", 1, 1, 0, 2 / 3], ["u2", 1, 0, 1, 1]]
    assert system["confusions"][0] == {"reference": "the", "hypothesis": "a", "count": 2}
    last = ["h", "u2", "1.0", "2", "1", "0", "1", "2", "'=the cat", "a cat too", "standard"]
    assert rows(tmp_path / "u.csv")[2] == last
    confusions = [row[1:4] for row in rows(tmp_path / "c.csv")[1:]]
    assert confusions == [["the", "a", "2"], ["sat", "", "1"], ["", "too", "1"]]


def test_with_no_entities_there_are_no_tables_of_them(asr):
    printed = asr("zh.ref.txt zh.hyp.txt").out
    assert "commonest confusions" in printed
    assert not any(text in printed for text in ("outcomes", "Entity F1", "KER", "misses by cause"))


def test_the_page_shows_hotwords_groups_and_confusions(asr, save, tmp_path, open_report):
    groups = save("groups.txt", "u1 <b>north\nu2 south\n")
    line = "zh.ref.txt zh.hyp.txt --keywords hotwords-plain.txt --groups"
    asr(line, groups, "--html", tmp_path / "r.html")
    page = open_report(tmp_path / "r.html")
    text = page.inner_text("body")
    assert all(part in text for part in ("B-CER", "<b>north", "commonest confusions", "林若舟"))
    assert "Recogniser or NER model?" not in text and not page.locator("#label").is_visible()
    page.check("#errors")
    assert page.locator(".passage header").all_inner_texts() == ["u1"]


@pytest.mark.parametrize(
    "limit, code, message",
    [
        ("error_rate<=0.06", 0, ""),
        ("error_rate<=0.05", 1, "error_rate of zh.hyp is 0.0555556, which misses error_rate<=0.05"),
        (" error_rate < 5.5 %", 1, "misses"),
        ("error_rate<=5", 0, "For percent, write 5%"),
        ("edits==1", 0, ""),
        ("biasing.recall＞＝0.5", 0, ""),
        ("systems[].biasing.recall>0.5", 1, "misses"),
        ("systems[0].intervals.error_rate[1]<0.01", 1, "misses"),
        ("entities.f1>=0.1", 1, "is undefined"),
        ("recall>=0.5", 2, "such as biasing.recall"),
        ("biasing>=0.5", 2, "there is no figure"),
        ("error_rate", 2, "cannot read"),
        ("error_rate<=0,05", 2, "cannot read"),
    ],
)
def test_require(asr, limit, code, message):
    outcome = asr("zh.ref.txt zh.hyp.txt --keywords hotwords-plain.txt --require", limit)
    assert outcome.code == code and message in outcome.err
    assert code == 2 or "Word errors" in outcome.out


def test_every_system_must_meet_every_limit(asr):
    outcome = asr("zh.ref.txt zh.ref.txt zh.hyp.txt --json --require edits<1 --require deletions<1")
    assert outcome.code == 1 and outcome.err.count("Failed") == 1
    assert len(json.loads(outcome.out)["systems"]) == 2


@pytest.mark.parametrize(
    "command, met, missed",
    [
        ("evaluate", "recall<=0", "labels.PER.recall>=0.5"),
        ("invariance", "cases>=1", "failure_rate<1"),
    ],
)
def test_evaluate_and_invariance_take_limits(ncner, save, command, met, missed):
    corpus = save(
        "c.jsonl", '{"text": "孙磊到了", "spans": [{"start": 0, "end": 2, "label": "PER"}]}'
    )
    codes = [ncner(command, corpus, "-m", "blank:zh", "--require", r).code for r in (met, missed)]
    assert codes == [0, 1]
