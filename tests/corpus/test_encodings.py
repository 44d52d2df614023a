import io
import sys
import tracemalloc
from unittest.mock import Mock

import chardet
import pytest

from ncner_spacy.core.errors import InputError
from ncner_spacy.corpus import read_lines, read_text

TEXT = "孫磊在台北的醫院工作，一切都好。\n他們上午不開會。\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_corpus_reads_the_same_in_each_encoding(read, encoding, end):
    tags = ["B-PER", "I-PER", "O", "B-LOC", "I-LOC", "O", "O", "O"]
    content = end.join(f"{c} {tag}" for c, tag in zip("孫磊在台北工作。", tags, strict=True))
    assert read(content.encode(encoding)) == [("孫磊在台北工作。", [(0, 2, "PER"), (3, 5, "LOC")])]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_line_ends_stay_as_they_are(save, encoding):
    text = TEXT.replace("\n", "\r\n", 1)
    assert read_text(save(text, encoding=encoding)) == text


@pytest.mark.parametrize(
    ("saved", "named"), [("big5", "big5"), ("utf-32", "utf-32"), ("utf-16-be", "utf-16")]
)
def test_a_named_encoding_is_used(save, saved, named):
    path = save(TEXT, encoding=saved)
    assert read_text(path, named) == TEXT
    assert [line.text for line in read_lines(path, named)] == TEXT.splitlines()


def test_an_input_is_detected_once_however_late_its_chinese_starts(save, monkeypatch):
    monkeypatch.setattr(chardet, "detect", detect := Mock(wraps=chardet.detect))
    text = "plain ASCII\n" * 30_000 + TEXT * 5000
    path = save(text, encoding="gb18030")
    assert read_text(path) == text
    assert [line.text for line in read_lines(path)] == text.splitlines()
    assert detect.call_count == 2


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        ("孙磊\n".encode() + b"\xff\n", None, "line 2: the bytes ff are not utf-8"),
        ("ok\nJosé Müller\n".encode("latin-1"), None, "line 2: .*--encoding"),
        (TEXT.encode() + "成都的医院很大\n".encode("gbk"), None, "line 3: .*not utf-8"),
        (TEXT.encode("gbk") * 5000 + b"\xff", None, "line 10001: .*not gb18030.*--encoding"),
        (TEXT.encode("utf-8-sig") + b"\xff", None, "line 3: the bytes ff are not utf-8"),
        (b"PK\x03\x04\x14\0rest", None, "archive"),
        (b"text", "base64", "not an encoding"),
    ],
    ids=range(7),
)
def test_undecodable_files_are_refused(save, content, encoding, message):
    with pytest.raises(InputError, match=message):
        read_text(save(content), encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_stream_across_blocks(save, encoding, end):
    expected = ["plain ASCII"] * 6000 + [*TEXT.splitlines(), "", "x"] * 500
    lines = list(read_lines(save(end.join(expected), encoding=encoding)))
    assert lines == [(number, text, None) for number, text in enumerate(expected, 1)]


def test_bytes_of_a_line_feed_across_two_utf16_characters_end_no_line(save):
    assert [line.text for line in read_lines(save("ਕ一\n上", encoding="utf-16"))] == ["ਕ一", "上"]


def test_a_stream_goes_on_past_bad_lines(monkeypatch):
    data = "孙磊\n".encode() + b"\xff\n" + b"x" * 200_000 + "\n成都".encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    lines = list(read_lines("-", max_length=100))
    assert [line.text for line in lines] == ["孙磊", "", "", "成都"]
    assert "stdin, line 2: the bytes ff" in str(lines[1].error)
    assert "stdin, line 3: the line is longer than the limit of 100" in str(lines[2].error)


def test_a_stream_holds_neither_the_file_nor_a_long_line(save):
    path = save(b"x" * 10_000_000 + (b"\n" + b"y" * 999) * 5000)
    tracemalloc.start()
    count = sum(line.error is None for line in read_lines(path, max_length=1000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 5000
    assert peak < 2_000_000
