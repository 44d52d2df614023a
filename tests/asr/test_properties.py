import subprocess
import sys

import kaldialign
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ncner_spacy.asr import score_pairs
from ncner_spacy.asr.normalisation.normaliser import Normaliser
from ncner_spacy.asr.scoring.alignment import GAP, align
from ncner_spacy.core.records import Entity, Record

pytestmark = pytest.mark.filterwarnings("ignore:.*no words once normalised")

protocols = st.sampled_from(["words", "tags"])
words = st.lists(st.sampled_from("abcd"), max_size=60)


@st.composite
def records(draw):
    """Short texts over few characters, with entities that may nest or overlap."""
    text = draw(st.text("孙磊成都 a，2", max_size=14))
    edges = st.integers(0, len(text))
    spans = draw(st.lists(st.tuples(edges, edges, st.sampled_from(["PER", "LOC"])), max_size=5))
    return Record(text, tuple({Entity(a, b, label) for a, b, label in spans if a < b}))


@given(st.lists(st.tuples(records(), records()), min_size=1, max_size=4), protocols)
def test_outcomes_add_up(pairs, protocol):
    score = score_pairs(pairs, protocol=protocol, lang="zh")
    references = [utterance.reference for utterance in score.utterances]
    hypotheses = [utterance.hypothesis for utterance in score.utterances]
    overall, outside = score.overall, score.labels["O"]
    for label in score.labels.keys() - {"O"}:
        mentions = [m for side in references for m in side.mentions if m.label == label]
        assert score.labels[label].total == len(mentions)
    assert outside.total == sum(len(s.words.units) - len(s.covered()) for s in references)
    assert outside.lost == overall.hypothesized
    assert min(outside.matched, outside.deleted, outside.inserted) >= 0
    found = overall.matched + overall.substituted + overall.inserted + overall.hypothesized
    assert found == overall.predicted == sum(len(side.mentions) for side in hypotheses)
    right = overall.intact if protocol == "words" else overall.matched
    assert right + overall.misheard + overall.homophone + overall.model == overall.total


@given(records(), protocols, st.booleans())
def test_a_transcript_against_itself_has_no_errors(record, protocol, raw):
    score = score_pairs([(record, record)], protocol=protocol, raw=raw, lang="zh")
    assert score.edits == 0
    assert all(entity.outcome == "matched" and not entity.cause for entity in score.entities)
    assert score.labels["O"].matched == score.labels["O"].total
    assert not any(score.weighted)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), max_size=6))
def test_the_shortcut_for_equal_lengths_is_kaldialigns_path(pairs):
    ours, theirs = ([pair[side] for pair in pairs] for side in (0, 1))
    path = [([*ours, ""][i], [*theirs, ""][j]) for i, j in align(ours, theirs).columns()]
    assert path == kaldialign.align(ours, theirs, "")


@given(words, words, st.integers(1, 12))
def test_cutting_never_changes_the_edit_count(ours, theirs, piece):
    alignment = align(ours, theirs, piece)
    assert alignment.edits == kaldialign.edit_distance(ours, theirs)["total"]
    columns = list(alignment.columns())
    assert [i for i, _ in columns if i != GAP] == list(range(len(ours)))
    assert [j for _, j in columns if j != GAP] == list(range(len(theirs)))
    assert sum(GAP in (i, j) or ours[i] != theirs[j] for i, j in columns) == alignment.edits


@given(
    st.text() | st.text("0123456789.,:/-$¥%年万 ast'\0\ud800劉İ"),
    st.sampled_from(["zh", "en"]),
    st.booleans(),
)
def test_words_keep_their_order_and_lie_inside_the_text(text, lang, raw):
    units, starts, ends = Normaliser(lang, raw)(text)
    assert all(units)
    assert list(starts) == sorted(starts) and list(ends) == sorted(ends)
    assert all(0 <= start < end <= len(text) for start, end in zip(starts, ends, strict=True))


LONG_PAIR = """
import re, pathlib
from ncner_spacy.asr import score_pairs
from ncner_spacy import Entity, Record
text = "孙磊到了" * {times}
spans = tuple(Entity(start, start + 2, "PER") for start in range(0, len(text), 4))
heard = text[:50_001] + "蕾" + text[50_002:]
score = score_pairs([(Record(text, spans), Record(heard, spans))])
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(score.edits, score.overall.intact, int(peak) // 1000)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize("times, megabytes", [(25_000, 500), (50_000, 1000)])
def test_a_long_pair_is_exact_in_little_memory(times, megabytes):
    output = subprocess.check_output([sys.executable, "-c", LONG_PAIR.format(times=times)])
    edits, intact, peak = map(int, output.split())
    assert (edits, intact) == (1, times - 1)
    assert peak < megabytes
