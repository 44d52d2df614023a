import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ncner_spacy import InputError, InputWarning
from ncner_spacy.files.atomic import new_folder, write_atomic, write_together
from ncner_spacy.files.overwrite_guard import check_outputs

ROW = '{"text": "孙磊来了", "spans": [{"start": 0, "end": 2, "label": "PER"}]}\n'
FILES = {
    "m.jsonl": ROW,
    "mine/a.jsonl": ROW,
    "far/b.jsonl": ROW,
    "a.txt": "孙磊来了",
    "a.ann": "T1\tPER 0 2\t孙磊\n",
    "names.txt": "王芳\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_together({Path(name): text for name, text in FILES.items()})
    Path("mine/linked").symlink_to(tmp_path / "far")
    Path("far/back").symlink_to(tmp_path / "mine")
    os.link("m.jsonl", "hard.jsonl")


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "invariance mine --failures mine/a.jsonl",
        "invariance mine --html far/b.jsonl",
        "invariance m.jsonl --names names.txt --png names.txt",
        "evaluate a.ann --html a.txt",
        "evaluate a.txt --html a.ann",
        "evaluate m.jsonl --html hard.jsonl",
        "evaluate m.jsonl --train mine --html ./mine/../mine/a.jsonl",
        "asr m.jsonl mine --csv mine/a.jsonl",
        "asr m.jsonl m.jsonl --keywords names.txt --hotwords names.txt",
        "convert a.ann a.txt --to bio",
    ],
)
def test_no_command_overwrites_an_input(ncner, command):
    before = contents()
    code, _, err = ncner(*command.split())
    assert (code, "also the input" in err, contents()) == (2, True, before)


def test_two_outputs_need_two_files():
    with pytest.raises(InputError, match="another output"):
        check_outputs([Path("x.html"), Path("mine/../x.html")])
    check_outputs([Path(os.devnull), Path(os.devnull)])


def test_a_new_file_in_an_input_folder_is_reported(ncner):
    with pytest.warns(InputWarning, match="inside an input's folder"):
        check_outputs([Path("mine/new.jsonl")], [Path("mine")])
    assert ncner("convert", "mine", "mine/new.jsonl").code == 2


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_stdout_is_appended_to_where_the_shell_appends(name):
    def convert(into):
        command = [sys.executable, "-m", "ncner_spacy", "convert", "m.jsonl", name, "--to", "jsonl"]
        with Path(into).open("ab") as stdout:
            return subprocess.run(command, stdout=stdout, stderr=subprocess.DEVNULL).returncode

    assert (convert("names.txt"), Path("names.txt").read_text("utf-8")) == (0, "王芳\n" + ROW)
    assert (convert("m.jsonl"), Path("m.jsonl").read_text("utf-8")) == (2, ROW)


def test_a_named_pipe_stays_one():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomic("pipe", "孙磊")
        assert reader.read() == "孙磊".encode() and Path("pipe").is_fifo()


@pytest.mark.parametrize("command", ["convert m.jsonl --to jsonl", "evaluate m.jsonl --html"])
def test_a_read_only_file_is_left_alone(ncner, command):
    Path("names.txt").chmod(0o444)
    code, _, err = ncner(*command.split(), "names.txt")
    assert (code, "read-only" in err, Path("names.txt").read_text("utf-8")) == (2, True, "王芳\n")


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_links(ncner, mode):
    Path("names.txt").chmod(mode)
    Path("soft.jsonl").symlink_to("names.txt")
    assert ncner("convert", "m.jsonl", "soft.jsonl").code == 0
    assert Path("soft.jsonl").is_symlink() and Path("names.txt").read_text("utf-8") == ROW
    assert stat.S_IMODE(Path("names.txt").stat().st_mode) == mode


@pytest.mark.parametrize(
    ("name", "message"), [("mine", "is a folder"), ("a.txt/x", "not a folder"), ("loop", "links")]
)
def test_an_impossible_place_is_refused(name, message):
    Path("loop").symlink_to("loop")
    with pytest.raises(InputError, match=message):
        write_atomic(name, "text")


def test_a_failed_write_changes_no_file():
    def full_disk():
        yield b"half"
        raise OSError(28, "No space left on device")

    before = contents()
    with pytest.raises(InputError, match="a.txt: .*No space"):
        write_together({Path("names.txt"): "new", Path("a.txt"): full_disk()})
    assert contents() == before


@pytest.mark.parametrize("exists", [False, True])
def test_a_folder_appears_only_when_it_is_whole(exists):
    if exists:
        Path("out").mkdir()
    before = contents()
    with pytest.raises(KeyboardInterrupt), new_folder(Path("out")) as folder:
        (folder / "half").touch()
        raise KeyboardInterrupt
    assert contents() == before
    with new_folder(Path("out")) as folder:
        (folder / "whole").touch()
    assert list(Path("out").iterdir()) == [Path("out/whole")]
    with pytest.raises(InputError, match="not empty"), new_folder(Path("out")):
        pass


@pytest.mark.parametrize(("out", "test"), [("out", "out/test.jsonl"), ("o.jsonl", "o.test.jsonl")])
def test_a_split_leaves_no_earlier_part_that_shares_its_texts(ncner, out, test):
    write_atomic("many.jsonl", "".join(ROW.replace("来了", str(n)) for n in range(20)))
    command = ["convert", "many.jsonl", out, "--to", "jsonl", "--split"]
    assert ncner(*command, "80,10,10").code == 0
    before = contents()
    code, _, err = ncner(*command, "90,10")
    assert (code, test in err, contents()) == (2, True, before)
    write_atomic(test, ROW)
    assert ncner(*command, "90,10").code == 0
