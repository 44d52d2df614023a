import json
from pathlib import Path

import pytest

from ncner_spacy import InputError
from ncner_spacy.asr import NameList

ROOT = Path(__file__).parents[2]
CUE = "00:00:0{}.000 --> 00:00:0{}.000"
FILES = {
    "a.srt": "1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>副所长{0}</i>\r\n\r\n2\r\n"
    "00:00:03,000 --> 00:00:04,000\r\n记者{0}采访了\r\n副所长{0}\r\n",
    "a.vtt": f"WEBVTT\n\nNOTE 邓玉松\n\n{CUE.format(1, 2)} align:start\n<v 邓玉松>副所长{{0}}说\n",
    "rolling.vtt": f"WEBVTT\n\n{CUE.format(1, 2)}\n副所长{{0}}认为\n\n{CUE.format(2, 3)}\n"
    f"副所长{{0}}认为\n房价会下降\n\n{CUE.format(3, 4)}\n房价会下降\n但是不会太快\n",
    "a.txt": "  副所长{0}认为\n\n好的\n记者{0}报道",
    "kaldi.txt": "u2 副所长{0}认为\nu1\t记者{0}报道\nu3\n",
    "dialogue.txt": "邓玉松：我是副所长{0}\n记者：你好\n邓玉松：你好\n",
    "a.trn": "副所长{0}认为 (u_1)\n你好 (u_2)\n",
    "a.stm": "call 1 spk 0.0 1.5 副所长{0}认为\ncall 1 spk 2.0 3.5 记者{0}报道\n",
}


@pytest.fixture
def run(ncner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("names.txt").write_text("邓郁松\nSpotify\n", "utf-8")

    def correct(name, text, *options):
        if text is not None:
            Path(name).write_bytes(text.encode())
        return ncner("correct", name, "--names", "names.txt", "--model", "none", *options)

    return correct


def test_a_line_for_each_transcript(run):
    code, out, err = run("hyp.txt", "u1 副所长邓玉松认为\nu2 你好\n")
    first, second = map(json.loads, out.splitlines())
    assert first["corrections"][0].pop("score") > 0.5
    repair = {"start": 3, "end": 6, "heard": "邓玉松", "name": "邓郁松"}
    assert first["corrections"] == [repair | {"label": None, "alias_of": None}]
    assert (code, first["id"], first["text"]) == (0, "u1", "副所长邓郁松认为")
    assert second == {"id": "u2", "text": "你好", "corrections": [], "ambiguous": []}
    assert "Repaired: 1." in err


@pytest.mark.parametrize("name", FILES)
def test_output_changes_the_names_and_nothing_else(run, name):
    assert run(name, FILES[name].format("邓玉松"), "--output", f"new/{name}").code == 0
    assert Path("new", name).read_bytes().decode() == FILES[name].format("邓郁松")


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("副所长邓<b>玉松</b>认为", "副所长邓郁松<b></b>认为"),
        ("副所长邓玉\n松认为", "副所长邓郁松\n认为"),
        ("副所长邓玉\n松", "副所长邓郁松"),
        ("open spot ify &amp; play", "open Spotify &amp; play"),
    ],
)
def test_a_name_across_tags_and_lines(run, heard, written):
    head = f"WEBVTT\n\n{CUE.format(1, 2)}\n"
    assert run("a.vtt", f"{head}{heard}\n", "--output", "b.vtt").code == 0
    assert Path("b.vtt").read_text("utf-8") == f"{head}{written}\n"


def test_a_folder_is_written_as_a_folder(run):
    Path("calls").mkdir()
    for name, saved in (("a.srt", "gb18030"), ("rolling.vtt", "utf-16")):
        Path("calls", name).write_bytes(FILES[name].format("邓玉松").encode(saved))
    assert run("calls", None, "--output", "new").code == 0
    written = {path.name: path.read_bytes().decode() for path in Path("new").iterdir()}
    assert written == {name: FILES[name].format("邓郁松") for name in ("a.srt", "rolling.vtt")}


@pytest.mark.parametrize("name", ["a.srt", "a.txt", "kaldi.txt", "a.stm"])
def test_the_output_is_a_hypothesis_for_asr(run, ncner, name):
    Path(f"ref-{name}").write_text(FILES[name].format("邓郁松"), "utf-8")
    out = run(name, FILES[name].format("邓玉松"), "--output", "new.jsonl").out
    assert Path("new.jsonl").read_text("utf-8") == out
    scored = ncner("asr", f"ref-{name}", name, "new.jsonl", "--model", "blank:zh", "--json")
    assert [system["error_rate"] > 0 for system in json.loads(scored.out)["systems"]] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (b"", [], "names.txt: there are no names"),
        (b"# none\n\n", [], "names.txt: there are no names"),
        (b"name,label\n", [], "names.txt: there are no names"),
        (b"label,aliases\nPER,Kate\n", [], "line 1: the table has no column of names"),
        (None, [], "names.txt: there is no such file"),
        (b"\xff\xfa\x81\n\xff", [], "names.txt, line 1: the bytes"),
        (b'{"u1": ["Kathryn"]}', [], "is not a name"),
        (b"Kathryn", ["--threshold", "50"], "from 0 to 1"),
        (b"Kathryn", ["--output", "hyp.json"], "this is whisper"),
    ],
)
def test_bad_input_names_the_cause(run, names, options, message):
    Path("names.txt").unlink()
    if names is not None:
        Path("names.txt").write_bytes(names)
    code, out, err = run("hyp.json", '{"segments": [{"text": "你好"}]}', *options)
    assert (code, out) == (2, "") and message in err


def test_the_input_is_not_overwritten(run):
    assert run("a.txt", "副所长邓玉松", "--output", "a.txt").code == 2
    assert Path("a.txt").read_text("utf-8") == "副所长邓玉松"


def listed(tmp_path, text, name="names.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    names = NameList.from_file(tmp_path / name)
    ids = {number: key for key, number in names.owners.items()}
    return [(s.text, s.label, s.alias_of, ids[s.owner]) for s in names.chinese]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "孙磊\tPER\t小孙\t磊哥\n",
        "孙磊,PER,小孙|磊哥,20\n",
        "孙磊|小孙|磊哥\tPER\n",
        'name,label,aliases\n孙磊,PER,"小孙, 磊哥"\n',
        "\n别名；姓名；电话；类型\n小孙、磊哥；孙磊；010；PER\n",
        "ID,Name,Alias 1,Alias 2,Label\n1,孙磊,小孙,磊哥,PER\n",
        '[{"name": "孙磊", "label": "PER", "aliases": ["小孙", "磊哥"]}]',
    ],
)
def test_labels_and_aliases(tmp_path, text):
    aliases = [(alias, "PER", "孙磊", None) for alias in ("小孙", "磊哥")]
    assert listed(tmp_path, text) == [("孙磊", "PER", None, None), *aliases]


@pytest.mark.parametrize(
    "text",
    [
        "name,utterance\n孙磊,7\n成都,\n",
        "id\tname\n7\t孙磊\n\t成都\n",
        "utt id,names\n7,孙磊\n,成都\n",
        '{"id": 7, "hotwords": ["孙磊"]}\n{"names": ["成都"]}\n',
    ],
)
def test_a_list_for_each_utterance(tmp_path, text):
    assert listed(tmp_path, text) == [("孙磊", None, None, "7"), ("成都", None, None, None)]


def test_hotword_boosts_are_no_part_of_a_name(tmp_path):
    assert [name for name, *_ in listed(tmp_path, "孙磊 20\n成都 10\n")] == ["孙磊", "成都"]
    with pytest.raises(InputError, match="line 2"):
        listed(tmp_path, '{"name": "孙磊"}\n{"name": 3}\n')
