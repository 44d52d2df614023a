"""What identifies a person and has a fixed form: numbers, e-mail and web addresses, plates."""

import re
from collections.abc import Iterator

from .personal_numbers import SPOKEN_DIGITS, find_personal_numbers
from .plain_text import ScoredSpan, find_in_turn

IDENTIFIER_LABELS = ("PHONE", "ID_NUMBER", "BANK_CARD", "EMAIL", "URL", "PLATE")

_PART = "[a-z0-9][a-z0-9-]{0,62}"
_ENDING = "(?:com|cn|net|org|edu|gov|io|hk|tw|mo|jp|uk|cc|tv|me|co|info|top|xyz|vip|ai)(?![a-z0-9])"
_SPOKEN_PART = f"(?:{_PART}|[{SPOKEN_DIGITS}]{{2,12}})"
_DOT = r"(?:\.| ?点 ?)"
_EMAIL = re.compile(
    rf"(?:(?<![a-z0-9_])[a-z0-9_][a-z0-9._%+*-]{{0,63}}|[a-z]{{0,30}}[{SPOKEN_DIGITS}]{{3,20}})"
    rf" ?(?:@|艾特|\[at\]|\(at\)) ?"
    rf"(?:(?:{_PART}\.){{1,5}}[a-z]{{2,24}}|(?:{_SPOKEN_PART}(?:{_DOT}|。)){{1,3}}{_ENDING})"
)
# ？ and ： are a part of an address only where one goes on after them.
_REST = r"(?:[a-z0-9\-._~:/?#@!$&*+=%]|[？,;](?=[a-z0-9_]+=)|：(?=[0-9])|\([a-z0-9_%-]{1,60}\))*"
_URL = re.compile(
    rf"(?P<sure>(?:https?|ftp)[:：]//[a-z0-9]|(?<![a-z0-9])www\.[a-z0-9]){_REST}(?<![.:?!*])"
    rf"|(?<![a-z0-9.-])(?:{_PART}\.){{1,5}}{_ENDING}(?:(?::[0-9]+)?/{_REST}(?<![.:?!*]))?"
    rf"|(?:三w|3w|www) ?点 ?(?:{_SPOKEN_PART}{_DOT}){{1,3}}{_ENDING}"
)

_SIGN = f"[a-hj-np-z0-9*×{SPOKEN_DIGITS}]"
_PLATE = re.compile(
    r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼] ?[a-hj-z][ ·.-]{0,3}"
    rf"(?P<serial>(?:{_SIGN}[ -]?){{4}}(?:[挂学警港澳领]"
    rf"|{_SIGN}(?:[a-z0-9*×]|(?<=[df]....){_SIGN})?))"
    r"(?![a-z0-9])"
)


def find_identifiers(text: str) -> list[ScoredSpan]:
    """The identifiers of a plain text, which do not overlap. Doubtful ones have a low score."""
    # 13812345678@qq.com is no phone number.
    found = find_in_turn(text, (_links, _plates, find_personal_numbers))
    kept: list[ScoredSpan] = []
    for span in sorted(found, key=lambda span: (span.start, -span.end)):
        if not kept or span.end > kept[-1].end:
            kept.append(span._replace(start=max(span.start, kept[-1].end if kept else 0)))
    return kept


def _links(text: str) -> Iterator[ScoredSpan]:
    if re.search(r"@|艾特|at[\])]", text):
        emails = [match.span() for match in _EMAIL.finditer(text)]
        for start, end in emails:
            yield ScoredSpan(start, end, "EMAIL", 0.99 if "@" in text[start:end] else 0.9)
    else:
        emails = []
    covered = {place for start, end in emails for place in range(start, end)}
    for match in _URL.finditer(text):
        if match.start() not in covered:
            yield ScoredSpan(*match.span(), "URL", 0.99 if match["sure"] else 0.8)


def _plates(text: str) -> Iterator[ScoredSpan]:
    for match in _PLATE.finditer(text):
        if len(re.findall("[a-z]", match["serial"])) > 3:
            continue
        named = re.search("[车牌驶]", text[max(match.start() - 10, 0) : match.end() + 6])
        # 新 and 云 also stand before a product's name, as in 全新X5 2023款.
        doubtful = match[0][0] in "新云" and re.search("[ -]", match["serial"])
        yield ScoredSpan(*match.span(), "PLATE", 0.3 if doubtful else 0.99 if named else 0.9)
