import pytest

from ncner_spacy.asr import read_transcripts, score_asr
from scripts.asr_experiment import EARNINGS21_SYSTEMS

RAW_EDITS = [16_764, 17_547, 19_854, 18_913, 18_601, 19_154, 54_484]


def test_aishell_agrees_with_wenets_scorer(public_data):
    references = read_transcripts(public_data / "aishell-ner/aishell_ner_transcript.test.txt")
    heard = read_transcripts(public_data / "aishell-asr/attention_rescoring/text")
    [system] = score_asr(references, {"wenet": heard}, nlp="blank:zh", raw=True).systems
    assert (system.edits, system.reference_units) == (4833, 104_765)
    survived = {label: system.labels[label].survived for label in ("PER", "LOC", "ORG")}
    assert survived == {"PER": 502, "LOC": 1191, "ORG": 990}


@pytest.mark.filterwarnings("ignore:.*has no type")
def test_earnings21_agrees_with_jiwer(public_data):
    def read(folder):
        return read_transcripts(public_data / "earnings21" / folder, punctuation=False)

    systems = {name: read(f"output/{folder}") for name, folder in EARNINGS21_SYSTEMS.items()}
    result = score_asr(read("transcripts/nlp_references"), systems, nlp="blank:en", raw=True)
    assert [system.edits for system in result.systems] == RAW_EDITS
    assert result.systems[0].reference_units == 96_681


def test_real_exports_are_recognised(public_data):
    def read(pattern):
        return read_transcripts(next((public_data / "formats").glob(pattern)))

    [srt], [vtt] = read("subtitles/smart*.srt"), read("subtitles/*.vtt")
    assert (srt.id, srt.text) == (vtt.id, vtt.text)
    [ctm] = read("ctm/*")
    assert (ctm.id, ctm.channel, len(ctm.text.split())) == ("4387332", "A", 4015)
    assert [transcript.format for transcript in read("kaldi/text")] == ["kaldi", "kaldi"]
    assert read("whisper/*")[0].format == "whisper"
    assert "-->" not in read("subtitles/zh*")[0].text


@pytest.mark.parametrize(
    "name, published",
    [("b1.rnnt_baseline", (3.65, 2.37, 14.08)), ("s2.b1+wfst.biasing_100", (3.06, 2.28, 9.41))],
)
def test_biased_error_rates_agree_with_the_published_ones(public_data, name, published):
    references = read_transcripts(public_data / "biasing/test-clean.biasing_100.tsv")
    heard = read_transcripts(public_data / f"biasing/test-clean.{name}.tsv", references=references)
    [system] = score_asr(references, {name: heard}, nlp="blank:en", raw=True).systems
    rates = system.error_rate, system.biasing.unbiased_error_rate, system.biasing.biased_error_rate
    assert [100 * rate for rate in rates] == pytest.approx(published, abs=0.2)
