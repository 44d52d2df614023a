import gzip
import json

import pytest

from ncner_spacy.asr import read_keywords, read_transcripts
from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import write_corpus

NLP = (
    "token|speaker|ts|endTs|punctuation|case|tags|wer_tags\n"
    "Ada|0||||UC|[]|['0']\nLee|0|||,|UC|[]|['0']\nin|0||||LC|[]|['1']\n"
    "2020|0|||.|CA|['2:YEAR']|['1', '2']\n"
)
SAMPLES = {
    "kaldi": ("u1 孙磊到了成都\nu2\nu3 对\n", [("u1", "孙磊到了成都"), ("u2", ""), ("u3", "对")]),
    "aishell-ner": ("u1 [孙磊]到了(成都)<unk>\n", [("u1", "孙磊到了成都<unk>")]),
    "text": ("孙磊到了\n我们开会\n", [("call", "孙磊到了\n我们开会")]),
    "jsonl": (
        '{"id":"u1","text":"孙磊到了"}\n{"id":"u2","text":""}\n',
        [("u1", "孙磊到了"), ("u2", "")],
    ),
    "ctm": (
        ";; times\nr A 0.5 0.2 到了 0.9\nr B 0.1 0.2 我们\nr A 0.1 0.3 孙磊 0.9\n",
        [("r", "孙磊到了"), ("r", "我们")],
    ),
    "stm": (
        "r A s1 2.0 3.0 <o,f0,male> 我们开会\nr A s1 0.0 1.0 孙磊到了\nr A s1 4.0 5.0\n",
        [("r", "孙磊到了\n我们开会")],
    ),
    "srt": (
        "1\n00:00:01,000 --> 00:00:02,000\n<i>孙\n磊</i>到了\n\n"
        "2\n0:00:02.000 --> 0:00:03.500\n12\n",
        [("call", "孙磊到了\n12")],
    ),
    "vtt": (
        "WEBVTT\nKind: captions\n\nNOTE a remark\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ada>孙磊&amp;<00:01.500>我们\n",
        [("call", "孙磊&我们")],
    ),
    "whisper": (
        '{"text":"孙磊到了我们","segments":[{"text":"孙磊到了"},{"text":"我们"}]}\n',
        [("call", "孙磊到了\n我们")],
    ),
    "trn": ("孙磊到了 (s-u1)\n(s-u2)\n", [("s-u1", "孙磊到了"), ("s-u2", "")]),
    "dialogue": ("客服：孙磊到了\n客户：我们开会\n", [("call", "孙磊到了\n我们开会")]),
    "sheet": ("ID,Text\n007,孙磊到了\n008,我们\n", [("007", "孙磊到了"), ("008", "我们")]),
    "funasr": ("[{'key': 'u1', 'text': '孙磊到了'}]\n", [("u1", "孙磊到了")]),
    "biasing": ('u1\t孙磊到了\t["孙磊"]\nu2\t\t[]\n', [("u1", "孙磊到了"), ("u2", "")]),
    "whisper-printed": ("[00:00.000 --> 00:02.000] 孙磊到了\n", [("call", "孙磊到了")]),
    "whisper-tsv": ("start\tend\ttext\n0\t900\t孙磊到了\n", [("call", "孙磊到了")]),
    "nlp": (NLP.replace("wer_tags", "other"), [("call", "Ada Lee, in 2020.")]),
}
SAVED_AS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "gb18030": lambda text: text.encode("gb18030"),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_is_detected_however_it_was_saved(write, format, saved):
    text, expected = SAMPLES[format]
    transcripts = read_transcripts(write("call.txt", SAVED_AS[saved](text)))
    assert [(t.id, t.text) for t in transcripts] == expected
    assert {t.format for t in transcripts} == {format}


@pytest.mark.parametrize(
    "text, format",
    [
        ("a 孙磊\nb 成都\n", "kaldi"),
        ("a hello there\nb good morning\n", "kaldi"),
        ("utt1 hello\n", "kaldi"),
        ("u1 你好 <unk> [noise] (掌声)\n", "kaldi"),
        ("u1 华为(中国)公司，你好。\n", "kaldi"),
        ("Hello there\nGood morning\n", "text"),
        ("2020 was a good year\n", "text"),
        ("Q3 revenue rose 1.5 2.5 percent\n", "text"),
        ("iPhone 很好用\n", "text"),
        ("5G 网络来了\n4G 还在用\niPhone 很好用\n", "text"),
        ("MP3 播放器\nA4 纸\nAI 来了\n", "text"),
        ("2019年 很好\n2020年 不好\n", "text"),
        ("We met at 3:30 (sharp)\n4:15 was too late\nOK\nthen we left\n", "text"),
        ("他说：好\n她问：行吗\n", "text"),
        ("A1 hello\nA2 there\n", "kaldi"),
        ("1 hello\n2 there\n", "kaldi"),
        ("u1: hello\nu2: there\n", "kaldi"),
        ("录音1 你好\n录音2 再见\n", "kaldi"),
        ("/data/a.wav hello\n", "kaldi"),
        ("1089-134686-0001 STUFF IT\n", "kaldi"),
        ("BAC009S0764W0121 甚至出现交易\n", "kaldi"),
        ("u1 孙磊\nu2 好(笑)\n", "kaldi"),
        ("u1 孙磊[大笑]\nu2 好(听不清)\n", "kaldi"),
        ("u1 去(成都)\nu2 好(笑)\n", "aishell-ner"),
        ("agent: hello\ncustomer: hi\n", "dialogue"),
        ("Ada: hello\nBo Li: there\nand on\n", "dialogue"),
    ],
)
def test_ids_are_told_from_first_words(write, text, format):
    assert read_transcripts(write("x.txt", text))[0].format == format


def test_the_references_ids_settle_a_doubtful_file(write):
    references = [Record("hello", id="intro"), Record("bye", id="outro")]
    [transcript] = read_transcripts(write("x.txt", "outro good bye\n"), references=references)
    assert (transcript.id, transcript.text) == ("outro", "good bye")


def test_brackets_give_entities(write):
    [transcript] = read_transcripts(write("x.txt", SAMPLES["aishell-ner"][0]))
    assert transcript.spans == (Entity(0, 2, "PER"), Entity(4, 6, "LOC"))


def test_numbered_lines_keep_empty_and_short_utterances(write):
    transcripts = read_transcripts(write("x.txt", "对\n\n好的\n"), format="lines")
    assert [(t.id, t.text) for t in transcripts] == [("1", "对"), ("2", ""), ("3", "好的")]


def test_docbin(tmp_path):
    records = [Record("孙磊到了", (Entity(0, 2, "PER"),), "a"), Record("好", None, "b")]
    write_corpus(records, tmp_path / "x.spacy")
    read = read_transcripts(tmp_path / "x.spacy")
    assert [Record(t.text, t.spans, t.id) for t in read] == records


def test_jsonl_channels(write):
    lines = [json.dumps({"id": "r", "channel": channel, "text": "hi"}) for channel in "AB"]
    assert [t.channel for t in read_transcripts(write("x.jsonl", "\n".join(lines)))] == ["A", "B"]


def test_rev_tags_take_their_types_from_the_json(write):
    path = write("nlp/call.nlp", NLP)
    with pytest.warns(InputWarning, match="call.wer_tag.json is neither"):
        assert read_transcripts(path)[0].spans == (Entity(12, 16, "YEAR"),)
    types = {"0": {"entity_type": "PERSON"}, "1": {"entity_type": "DATE"}}
    write("wer_tags/call.wer_tag.json", json.dumps(types))
    with pytest.warns(InputWarning, match="line 5: the tag 2 has no type"):
        [call] = read_transcripts(path, punctuation=False)
    assert call.text == "Ada Lee in 2020"
    assert call.spans == (Entity(0, 7, "PERSON"), Entity(8, 15, "DATE"))


def test_a_stretch_that_the_stm_ignores_is_left_out_of_the_ctm(write):
    stm = "r A s 0.0 1.0 hello\nr A s 1.0 2.0 IGNORE_TIME_SEGMENT_IN_SCORING\n"
    references = read_transcripts(write("r.stm", stm))
    ctm = write("h.ctm", "r A 0.1 0.5 hello\nr A 1.2 0.3 noise\n")
    assert references[0].text == read_transcripts(ctm, references=references)[0].text == "hello"


def test_a_folder_has_a_recording_for_each_file(write, tmp_path):
    for name in ("a.wav.txt", "b.txt", "README.md", "b.wav", ".DS_Store"):
        write(f"out/{name}", "B2B sales rose\n")
    write("out/b.srt", SAMPLES["srt"][0])
    transcripts = read_transcripts(tmp_path / "out", format="text")
    assert [(t.id, t.text) for t in transcripts] == [(name, "B2B sales rose") for name in "ab"]
    assert [t.format for t in read_transcripts(tmp_path / "out")] == ["text", "srt", "text"]


def test_keywords_lose_their_boosts(write):
    path = write("k.txt", "# names\n孙磊\t20\nNew York :2.5\n\nWindows 11\n")
    assert read_keywords(path) == ["孙磊", "New York", "Windows 11"]


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("x.ctm", "r A 0.1 0.2 hi\nr A soon 0.2 hi\n", "line 2: 'soon' is not a time"),
        ("x.stm", "r A 0.1\n", "line 1: a line of STM"),
        ("x.srt", "1\n00:01,0 -> 00:02,0\nhi\n", "line 2: .* is not a cue's times"),
        ("x.srt", "hello\n", "line 1: this text is in no cue"),
        ("x.nlp", "token|speaker\nhi|1|2\n", "line 2: the row has 3 fields"),
        ("x.json", '{"segments": [1]}', "Whisper's JSON"),
        ("x.txt", "u1 [孙磊]\nu2 [王芳\n", "line 2: .* never closed"),
        ("x.txt", "u1 你好\nu2 再见\n没有编号\n", "line 3: .* has no id"),
        ("x.csv", "u1,你好\nu2,再见\n", "rows of a spreadsheet"),
    ],
)
def test_a_fault_names_its_line_and_cause(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_transcripts(write(name, text))
