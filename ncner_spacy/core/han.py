"""Chinese characters: their ranges, whether a text is made of them, and their simplified forms."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

#: The Chinese characters, as the inside of a regular expression's character class.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN_CHAR = re.compile(f"[{HAN}]")

#: With the radicals that PDF text has in their place, and kana, which take no spaces either.
_UNSPACED = re.compile(f"[{HAN}\u2e80-\u2fdf\u3040-\u30ff]")
#: OpenCC stops at a NUL, and cannot take half of a surrogate pair.
_UNCONVERTIBLE = re.compile("[\0\ud800-\udfff]")
_WORD = re.compile("[A-Za-zÀ-ɏͰ-ԯ가-힣]+")


def is_chinese(text: str) -> bool:
    """Whether the text has at least one Chinese character for every two words of other scripts."""
    han = _UNSPACED.subn("", text)[1]
    return han > 0 and 2 * han >= _WORD.subn("", text)[1]


def mostly_chinese(texts: Iterable[str]) -> bool:
    """Whether a corpus is Chinese, judged on an even sample. One with no words counts as such."""
    texts = list(texts)
    sample = "\n".join(text[:500] for text in texts[:: len(texts) // 500 + 1])
    return is_chinese(sample) or not _WORD.search(sample)


def simplify(text: str) -> str:
    """Traditional characters to simplified ones. The result is as long as `text`."""
    if text.isascii():
        return text
    text = _UNCONVERTIBLE.sub(" ", text)
    simple: str = _converter().convert(text)
    if len(simple) == len(text):
        return simple
    return "".join(_converter().convert(char)[:1] or char for char in text)


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
