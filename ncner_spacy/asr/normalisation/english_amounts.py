"""The ways to say a whole number, a decimal or a sum of money in English."""

import re
from decimal import Decimal

from .currencies import CURRENCIES
from .numbers import LONGEST_CARDINAL, loosely, then
from .spoken_english import DIGIT_WORDS

SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

_PARTS = {"5": ["a half", "one half"], "25": ["a quarter"], "75": ["three quarters"]}
_YEAR = re.compile("(?!200)(?:1[1-9]|20)[0-9][0-9]")
_TELEPHONE = re.compile("(1?)([0-9]{3})?([0-9]{3})([0-9]{4})")


def cardinal(value: int, to: str = "cardinal") -> str:
    from num2words import num2words

    return re.sub(",| and", "", num2words(value, to=to)).replace("-", " ")


def ordinal(value: int) -> str:
    return cardinal(value, "ordinal")


def one_by_one(digits: str) -> str:
    """The "oh" and the "double five" of the other side stand for these words too."""
    return " ".join(DIGIT_WORDS[int(digit)] for digit in digits)


def counted(value: int) -> list[str]:
    """A quantity: 2,500 is also "twenty five hundred", and 100 "a hundred"."""
    readings = [plain := cardinal(value)]
    if re.match("one (?:hundred|thousand|[a-z]+illion)", plain):
        readings += [f"a {plain[4:]}", plain[4:]]
    hundreds, rest = divmod(value, 100)
    if 20 < hundreds < 100 and hundreds % 10:
        readings.append(f"{cardinal(hundreds)} hundred {cardinal(rest) if rest else ''}")
    for name, scale in SCALES.items():
        times = Decimal(value) / scale
        if scale > 1000 and 0.1 <= times < 1000 and times % 1 and not times * 1000 % 1:
            readings += then(amount(str(times)), name)
            readings += [f"a {name} and a half"] * (times == 1.5)
    return readings


def code(digits: str) -> list[str]:
    """Digit by digit, or in pairs: 1234 is also "twelve thirty four"."""
    readings = [one_by_one(digits)]
    if len(digits) in (3, 4):
        tail = "hundred" if digits.endswith("00") else pair(digits[-2:])
        round_thousand = digits[1:] == "000" and digits[0] != "0"
        readings.append(cardinal(int(digits)) if round_thousand else f"{pair(digits[:-2])} {tail}")
    elif groups := _TELEPHONE.fullmatch(digits):
        readings += then(*map(code, filter(None, groups.groups())))
    return readings


def pair(digits: str) -> str:
    """One or two digits, as in a year or a time: 05 is "zero five"."""
    return one_by_one(digits) if digits[0] == "0" else cardinal(int(digits))


def integer(written: str, *, quantity: bool = False) -> list[str]:
    """A whole number. Unless it is known to be a `quantity`, 1998 is first of all a year."""
    digits = written.replace(",", "")
    if len(digits) > LONGEST_CARDINAL:
        return [one_by_one(digits)]
    plain = counted(int(digits))
    if "," in written or len(digits) == 1:
        return plain
    if digits[0] == "0":
        return [*code(digits), *(loosely(plain) if len(digits) == 2 else ())]
    if len(digits) >= 10 and not quantity:
        return [*code(digits), *plain]
    if _YEAR.fullmatch(digits) and not quantity:
        return [*loosely(code(digits)[::-1]), *plain]
    return [*plain, *loosely(code(digits))]


def amount(written: str, *, quantity: bool = False) -> list[str]:
    """A whole number or a decimal: 2.5 is "two point five" or "two and a half"."""
    whole, point, fraction = written.partition(".")
    if not point:
        return integer(whole, quantity=quantity)
    below_one, significant = not whole.strip("0"), fraction.rstrip("0")
    wholes = integer(whole, quantity=True) if not below_one else ["zero", ""][:: 1 if whole else -1]
    fractions = [one_by_one(fraction), one_by_one(significant or "0")]
    if len(fraction) == 2:
        fractions.append(pair(fraction))
    readings = then(wholes, "point", fractions)
    if not significant:
        return [*readings, *filter(None, wholes)]
    parts = _PARTS.get(significant, [])
    if below_one:
        halves = ["half", "half a", "half an"] if significant == "5" else []
        return [*readings, *parts, *halves, *then(parts, ["of a", "of an"])]
    as_price = loosely(then(wholes, pair(fraction))) if len(fraction) == 2 else []
    return [*readings, *then(wholes, "and", parts), *as_price]


def scaled(written: str, scale: str) -> list[str]:
    """An amount and its scale, if any: 1.5 million is also "one million five hundred thousand"."""
    readings = then(amount(written, quantity=True), scale)
    if scale and len(written) <= LONGEST_CARDINAL:
        value = Decimal(written.replace(",", "")) * SCALES[scale]
        if value < 10**LONGEST_CARDINAL and not value % 1:
            readings += counted(int(value))
    return readings


def money(written: str, scale: str, currency: str) -> list[str]:
    """$2.50 is "two dollars and fifty cents", "two dollars fifty" or, loosely, "two fifty"."""
    names, hundredths, _ = CURRENCIES[currency]
    whole, _, fraction = written.partition(".")
    if not scale and fraction == "00":
        written, fraction = whole or "0", ""
    if written + scale == "1":
        return then(["one", "a"], [names[1], *names])
    plain = then(scaled(written, scale), names)
    if not scale and currency in "$£" and re.fullmatch("[1-9][0-9]{0,2},?000", written):
        plain.append(f"{cardinal(int(written[:-3].rstrip(',')))} grand")
    if scale or not hundredths or len(fraction) not in (1, 2) or not int(fraction):
        return plain
    cents = int(fraction.ljust(2, "0"))
    readings = then(cardinal(cents), hundredths[cents == 1 :])
    if whole.strip("0"):
        main = money(whole, "", currency)
        readings = then(main, ["and", ""], readings)
        readings += then(main, [cardinal(cents), pair(f"{cents:02}")])
        readings += loosely(then(integer(whole, quantity=True), pair(f"{cents:02}")))
    return [*readings, *plain] if len(fraction) == 2 else [*plain, *readings]
