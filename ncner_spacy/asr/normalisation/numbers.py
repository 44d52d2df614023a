"""Find numbers written in digits, and spell them out as they are spoken.

wetext does the spelling. It is slow on whole sentences and misreads some forms (`1,500`, `1990s`,
`5g`), so it only sees the number, and each answer is cached.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ...core.han import HAN

_AMOUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_CHINESE = re.compile(
    rf"(?P<number>(?:(?<![a-z0-9%-])-)?(?:[¥$€£]{_AMOUNT}[万亿]*|{_AMOUNT}(?:[-~:/]{_AMOUNT}){{0,2}}"
    rf"(?: ?(?:%|℃|°c|(?:kg|km|cm|mm|ml)(?![a-z])))?))(?= ?(?P<next>[{HAN}]{{0,2}}))"
)
_ENGLISH = re.compile(
    r"(?P<minus>(?<!\S)-)?(?:(?P<currency>[$€£¥]) ?)?"
    r"(?:(?P<whole>(?:[0-9]{1,2}:[0-5][0-9]|(?<!/)(?:1/[2-9]|2/3|3/4))(?![0-9/]))"
    rf"|(?P<amount>{_AMOUNT}|(?<![\w.])\.[0-9]+))"
    r"(?(currency)(?P<scale> (?:thousand|million|billion|trillion)\b)?"
    r"|(?P<suffix> ?%|(?:st|nd|rd|th|(?<=0)s|'s)\b)?)"
)
_DIGITS = {
    "en": ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
    "zh": list("零一二三四五六七八九"),
}
_LONGEST_CARDINAL = 15
_LONGEST_WINDOW = 40
#: This many digits with no commas are a telephone number or a code, and are read one by one.
_CODE = re.compile("[0-9]{10,}")


class _Currency(NamedTuple):
    one: str
    many: str
    chinese: str


_CURRENCIES = {
    "$": _Currency("dollar", "dollars", "美元"),
    "€": _Currency("euro", "euros", "欧元"),
    "£": _Currency("pound", "pounds", "英镑"),
    "¥": _Currency("yen", "yen", "元"),
}


def spoken_numbers(text: str, lang: str) -> Iterator[tuple[int, int, str]]:
    """Start, end and spoken form of each number in a text whose width and case are folded."""
    if not re.search("[0-9]", text):
        return
    if lang == "zh":
        for match in _CHINESE.finditer(text):
            yield *match.span(), _chinese(match["number"], match["next"])
    else:
        for match in _ENGLISH.finditer(text):
            yield *match.span(), _english(**match.groupdict(""))


def _chinese(number: str, following: str) -> str:
    """The next characters decide the reading: 2020年 is 二零二零年, and 2020个 is 两千零二十个."""
    number = number.replace(",", "").replace(" ", "")
    if money := re.fullmatch("(-?)([¥$€£])(.+)", number):
        sign, currency, amount = money.groups()
        unit = _CURRENCIES[currency].chinese
        return _spell(sign + amount + "元", "zh").removesuffix("元") + unit
    spoken = _spell(number + following, "zh")
    return spoken.removesuffix(following) if spoken.endswith(following) else _spell(number, "zh")


def _english(minus: str, currency: str, whole: str, amount: str, scale: str, suffix: str) -> str:
    if whole:
        spoken = _spell(whole, "en")
    elif currency:
        spoken = _money(amount, scale, currency)
    elif suffix in ("st", "nd", "rd", "th") and "." not in amount:
        spoken = _with_leading_one(_spell(amount.replace(",", "") + suffix, "en"))
    elif "%" not in suffix and re.fullmatch("(1[1-9]|20)[0-9][0-9]", amount):
        spoken = _spell(amount, "en")
    else:
        spoken = _decimal(amount)
    if suffix.endswith("s"):
        spoken = re.sub("y$", "ie", spoken) + "s" if amount.endswith("0") else spoken + suffix
    return f"{'minus' if minus else ''} {spoken} {'percent' if '%' in suffix else ''}"


def _money(amount: str, scale: str, currency: str) -> str:
    whole, _, cents = amount.partition(".")
    if len(cents) != 2 or scale or currency not in "$€":
        names = _CURRENCIES[currency]
        return f"{_decimal(amount)}{scale} {names.one if amount + scale == '1' else names.many}"
    parts = [_money(whole, "", currency)] if whole.strip("0") or cents == "00" else []
    if cents != "00":
        parts.append(_decimal(cents.lstrip("0")) + (" cent" if cents == "01" else " cents"))
    return " and ".join(parts)


def _decimal(amount: str) -> str:
    whole, point, fraction = amount.replace(",", "").partition(".")
    if whole[:1] in ("", "0") or _CODE.fullmatch(amount) or len(whole) > _LONGEST_CARDINAL:
        spoken = _digit_by_digit(whole, "en")
    else:
        spoken = _with_leading_one(_spell(f"{int(whole):,}", "en"))
    return f"{spoken} point {_digit_by_digit(fraction, 'en')}" if point else spoken


def _with_leading_one(spoken: str) -> str:
    return f"one {spoken}" if spoken.startswith(("hundred", "thousand")) else spoken


def _digit_by_digit(text: str, lang: str) -> str:
    return re.sub("[0-9]", lambda digit: f" {_DIGITS[lang][int(digit[0])]} ", text)


@lru_cache(maxsize=65_536)
def _spell(window: str, lang: str) -> str:
    spoken = _wetext(lang).normalize(window) if len(window) <= _LONGEST_WINDOW else window
    return _digit_by_digit(spoken or window, lang).lower().strip()


@cache
def _wetext(lang: str) -> Any:
    from wetext import Normalizer

    return Normalizer(lang=lang, operator="tn")
