"""Which fields are read, how ids pair, and what is refused."""

import json
import re

import pytest

from ncner_spacy.asr import read_both_sides, read_transcripts
from ncner_spacy.asr.transcripts import transcript_file
from ncner_spacy.errors import InputError, InputWarning

KALDI = "u1 call Mara\nu2 the van\n"
SHEET = "clip,spoken,a,b\nu1,call Mara,call Mary,call Mara\nu2,the van,,the van\n"


def records(**fields):
    rows = zip(*fields.values(), strict=True)
    return "".join(f"{json.dumps(dict(zip(fields, row, strict=True)))}\n" for row in rows)


SAID, HEARD = ["call Mara", "the van"], ["call Mary", "the van"]


@pytest.fixture
def asr(ncner, write):
    """Run the command on files that are given as `name=content`, with `_` for the dot."""

    def run(options="", **files):
        paths = [write(name.replace("_", "."), content) for name, content in files.items()]
        return ncner("asr", *paths, *options.split(), "--json", "--model", "blank:en")

    return run


def edits(outcome):
    assert outcome.code == 0, outcome.err
    return {system["name"]: system["edits"] for system in json.loads(outcome.out)["systems"]}


def test_columns_are_named_where_they_cannot_be_told(asr):
    refused = asr(s_csv=SHEET)
    assert refused.code == 2
    assert "'clip', 'spoken', 'a', 'b'. Name one with --reference-field" in refused.err
    flags = "--reference-field spoken --id-field clip --hypothesis-field a --hypothesis-field b"
    assert edits(asr(flags, s_csv=SHEET)) == {"a": 3, "b": 0}
    assert edits(asr("--id-field clip --hypothesis-field a", r_txt=KALDI, s_csv=SHEET)) == {"s": 3}


@pytest.mark.parametrize(
    "content",
    [
        records(text=SAID, pred_text=HEARD),
        records(reference=SAID, text=HEARD),
        records(key="ab", target=SAID, prediction=HEARD),
        records(audio_filepath=["a.wav"] * 2, offset=[0, 2.5], text=SAID, pred_text=HEARD),
        records(id="ab", text=SAID, spans=[[], []], hyp=HEARD),
        records(ref=[said.split() for said in SAID], hyp=[heard.split() for heard in HEARD]),
        "ref=['call', 'Mara']\nhyp=['call', 'Mary']\n",
        "u1:\tref=call Mara\nu1:\thyp=call Mary\nu1:\ttimestamp_hyp=[(0.0, 0.4)]\n",
        "Results\n\n序号；标注文本；识别结果\n1；call Mara；call Mary\n",
        "id,start,ref,hyp\n1,5 March,call Mara,call Mary\n",
        "Ground Truth\tPrediction\ncall Mara\tcall Mary\n",
    ],
)
def test_one_file_holds_both_sides(asr, content):
    assert edits(asr(both_txt=content)) == {"both": 1}


@pytest.mark.parametrize(
    "options, files, message",
    [
        ("", {"r_txt": KALDI, "h_json": records(text=SAID, output=HEARD)}, "'output' could each"),
        ("", {"r_txt": KALDI}, "holds one side only"),
        ("", {"m_json": records(audio="ab", text=SAID)}, "no key is known as the hypothesis"),
        ("", {"m_json": records(text=SAID, hyp=HEARD, asr=HEARD)}, "'hyp', 'asr' could each be"),
        (
            "",
            {"m_json": records(text=SAID, pred_text=["a", None])},
            "line 2: .* no text under 'pred_text'",
        ),
        ("--hypothesis-field x", {"r_txt": KALDI, "h_txt": KALDI}, "has no keys or columns"),
        (
            "--id-field x",
            {"m_json": records(text=SAID, hyp=HEARD)},
            "no key 'x'. The keys are 'text', 'hyp'",
        ),
        (
            "",
            {"r_txt": KALDI, "h_json": records(id=["u1", "u2"], text=SAID, mine=HEARD)},
            "'text' repeats the reference, and 'mine'",
        ),
        (
            "",
            {"r_txt": KALDI, "h_json": records(key=["u1", "u2"], target=SAID)},
            "known as the hyp",
        ),
        (
            "",
            {"r_txt": KALDI, "h_txt": "x1 call\nx2 van\n"},
            "the reference has 'u1', and h has 'x1'",
        ),
        ("", {"r_txt": KALDI, "h_txt": "call Mara\nthe van\n"}, "h.txt has no ids"),
    ],
)
def test_what_cannot_be_told_is_refused(asr, options, files, message):
    outcome = asr(options, **files)
    assert outcome.code == 2 and re.search(message, outcome.err), outcome.err


@pytest.mark.parametrize(
    "content",
    [
        "U1 call Mary\nU2 the van\n",
        records(audio_filepath=["in/u1.wav", "in/u2.wav"], text=SAID, pred_text=HEARD),
        records(
            id=["u1-0", "u2-1"],
            supervisions=[[{"id": f"u{n}", "text": HEARD[n - 1]}] for n in (1, 2)],
        ),
        "u1-7:\tref=[]\nu1-7:\thyp=['call', 'Mary']\nu2-8:\tref=[]\nu2-8:\thyp=['the', 'van']\n",
    ],
)
def test_ids_pair_in_their_other_spellings(asr, content):
    assert edits(asr(r_txt=KALDI, h_txt=content)) == {"h": 1}


def test_an_audio_name_that_two_files_share_pairs_with_neither(asr):
    heard = records(audio=["a/u1.wav", "b/u1.wav", "a/u2.wav"], text=["x", "y", "the van"])
    assert json.loads(asr(r_txt=KALDI, h_json=heard).out)["systems"][0]["missing"] == ["u1"]


@pytest.mark.parametrize(
    "said, heard",
    [
        ("call Mara", "u1 call Mara"),
        ("u1 call Mara", "call Mara"),
        ("mp3 播放器", "mp3播放器"),
        ("app 很好用", "app很好用"),
        ("call", "rec 1 0.0 0.5 call"),
        ("5G网络", "5G 网络"),
        ("c A a 0.0 1.0 call\nc B b 1.0 2.0 Mara\nc A a 2.0 3.0 now", "call Mara now"),
    ],
)
def test_one_recording_pairs_with_or_without_its_id_and_channels(asr, said, heard):
    assert edits(asr(r_txt=said, h_txt=heard)) == {"h": 0}


def test_a_folder_of_results_pairs_by_file_name(write, tmp_path):
    write("out/u1.json", [{"key": "rand_key_1", "text": "a"}])
    write("out/u2.json", {"results": {"transcripts": [{"transcript": "b"}]}})
    _, [heard] = read_both_sides(write("r.txt", KALDI), [tmp_path / "out"])
    assert [(t.id, t.text) for t in heard.transcripts] == [("u1", "a"), ("u2", "b")]


def test_one_side_of_a_manifest_is_not_read_in_silence(write):
    path = write("m.json", records(text=SAID, pred_text=HEARD))
    with pytest.warns(InputWarning, match="'pred_text' is not read"):
        assert [t.text for t in read_transcripts(path)] == SAID
    assert [t.text for t in read_transcripts(path, side="hypothesis")] == HEARD


def test_each_utterance_keeps_its_hotwords(write):
    [first] = read_transcripts(write("r.tsv", 'u1\tcall Mara\t["mara"]\t["brask", "mara"]\n'))
    assert (first.hotwords, first.distractors) == (("mara",), ("brask",))
    assert read_transcripts(write("r.tsv", 'u1\tMara\t"[""mara""]"\n'))[0].hotwords == ("mara",)
    path = write(
        "r.jsonl", records(id="abc", text="xyz", hotwords=[["New York"], "孙磊 成都", None])
    )
    assert [t.hotwords for t in read_transcripts(path)] == [("New York",), ("孙磊", "成都"), ()]


@pytest.mark.parametrize(
    "text, line, likely",
    [
        ("[ar:x]\n[00:01.20]hello\n", 2, "LRC"),
        ("0:00:01.000,0:00:03.000\nhello\n", 1, "SBV"),
        ("[Script Info]\nTitle: x\n", 1, "ASS"),
        ('<?xml version="1.0"?>\n<tt><p>hello</p></tt>\n', 1, "XML"),
        ("0.50\t1.25\thello\n", 1, "Audacity"),
        ("0:01\nhello there\n0:04\ngood morning\n", 1, "timed transcript"),
        ("[00:00:01] hello\n", 1, "timed transcript"),
        ("00:00:01 hello\n00:00:04 there\n", 1, "timed transcript"),
        ("0.0 2.0 hello\n2.0 4.0 there\n", 1, "segments"),
        ("0\t2000\thello\n2000\t4000\tthere\n", 1, "segments"),
        ("说话人1 00:01\n你好\n说话人2 00:05\n再见\n", 1, "meeting notes"),
        ("[0.000,2.100]\tG01\tmale\t你好\n", 1, "timed transcript"),
        ("SPEAKER m 1 0.5 1.2 <NA> <NA> a <NA> <NA>\n", 1, "RTTM"),
        ("u1 hello\nu2 {'text': 'there'}\n", 2, "JSON"),
        ("u1 ['hello', 'there']\nu2 ['a']\n", 1, "JSON"),
        ("u1 { a / b } c\nu2 d\n", 1, "trn or STM"),
        ("u1 你好 [[0, 200], [200, 400]]\n", 1, "timed transcript"),
        ("u1 /data/u1.wav\nu2 /data/u2.wav\n", 1, "wav.scp"),
        ("u1 rec 0.00 2.10\nu2 rec 2.10 4.00\n", 1, "segments"),
        ("u1|hello|hello\nu2|there|there\n", 1, "sheet"),
        ("u1,hello there\n", 1, "sheet"),
        ("u1\tcall Mara\tcall Mary\nu2\tthe van\tthe van\n", 1, "sheet"),
        ("id text\nu1 hello\nu2 there\n", 1, "sheet"),
        ("Test set\nu1 hello\nu2 there\n", 1, "kaldi"),
        ("u1 ['孙', '磊']\nu2 ['好']\n", 1, "JSON"),
        ("transcript\nhello there\n", 1, "sheet"),
        ("[0.0s] hello\n", 1, "timed transcript"),
        ("1. hello\n2. there\n", 1, "list"),
        ("hello\nthere\nagain\nBAC009S0764W0121 hello\n", 4, "kaldi"),
        ("hello\nthere\nagain (spk1-utt3)\n", 3, "trn"),
        ("Ada: hello [00:00:01]\nBo: there\n", 1, "timed transcript"),
    ],
)
def test_structure_is_refused_with_its_line_and_likely_format(write, text, line, likely):
    with pytest.raises(InputError, match=f"line {line}: .* The likely format is [^.]*{likely}"):
        read_transcripts(write("x.txt", text))
    assert read_transcripts(write("x.txt", text), format="text")[0].text == text.strip()


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("x.json", {"error": {"code": 400}}, "no key is known"),
        ("x.json", {"RecognitionStatus": "Error"}, "ended with 'Error'"),
        ("x.json", {"results": {"channels": [{"alternatives": [{}]}]}}, "no text under"),
        ("x.txt", "[{'key': 'a', 'text': 'cut", "line 1: .* cut short"),
        ("x.txt", "[0.0s -> 1.0s] a\nstray words\n[1.0s -> 2.0s] b\n", "line 2: 'stray words'"),
        ("x.tsv", "clip\tspoken\nu1\ta\nu2\tb\n", "The columns are 'clip', 'spoken'"),
        ("x.ctm", "r A * * <ALT_BEGIN>\nr A 0 1 a\n", "line 1: alternatives start"),
        ("x.stm", "r A s 0 1 { a / b\n", "line 1: the braces"),
        ("x.trn", "a (u1)\nb\n", "line 2: 'b' has no id"),
        ("x.gz", b"\x1f\x8b cut", "gzip file is damaged"),
        (
            "x.json",
            '{"segments": [\n{"text": "孙磊到了"},\n{"text": "成都?"}]}'.encode().replace(
                b"?", b"\xe5"
            ),
            "line 3: .*--lenient",
        ),
    ],
)
def test_a_fault_names_its_cause(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_transcripts(write(name, content))


def test_split_tokens_do_not_hide_the_encoding(write):
    text = "孙磊明天去成都".encode()
    tokens = b",".join(b'{"text": "%s"}' % text[at : at + 2] for at in range(0, len(text), 2))
    content = b'{"transcription": [{"text": "%s", "tokens": [%s]}]}' % (text, tokens)
    assert read_transcripts(write("x.json", content))[0].text == text.decode()


def test_a_file_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(transcript_file, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="limit of 10 bytes"):
        read_transcripts(write("x.txt", KALDI))


@pytest.mark.parametrize(
    "files, count",
    [
        ({"r_trn": "(uh) { ship / send it } now (u1)", "h_trn": "send it now (U1)"}, 0),
        ({"r_trn": "(uh) { ship / @ } now (u1)", "h_trn": "uh sip now (u1)"}, 1),
        ({"r_stm": "c A s 0 2 我们 { 今天 / 今儿 } (呃) 开会", "h_txt": "我们今儿开会"}, 0),
        (
            {
                "r_stm": "c A s 0 2 go",
                "h_ctm": "c A * * <ALT_BEGIN>\nc A 0 1 no\nc A * * <ALT>\nc A 0 1 go\n"
                "c A * * <ALT_END>",
            },
            0,
        ),
    ],
)
def test_any_of_nists_wordings_is_right(asr, files, count):
    assert edits(asr(**files)) == {"h": count}
