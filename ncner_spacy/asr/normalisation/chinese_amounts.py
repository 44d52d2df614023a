"""The ways to say a whole number, a decimal or a sum of money in Chinese."""

import re
from decimal import Decimal

from .numbers import LONGEST_CARDINAL, loosely, then

SCALES = {
    **{"万亿": 10**12, "十亿": 10**9, "千万": 10**7, "百万": 10**6},
    **{"亿": 10**8, "万": 10**4, "千": 10**3},
}
YUAN = ["元", "块", "块钱"]

_DIGITS = str.maketrans("0123456789", "零一二三四五六七八九")
#: The last place may go unsaid where it follows the place above it: 一万五, but not 一万零五.
_LAST_PLACE = re.compile("(?<=百.)十$|(?<=千.)百$|(?<=万.)千$|(?<=亿.)千万$")
#: Before these, 35 is a count, and 三五 would mean "a few".
_MEASURE = re.compile(
    "[个元块毛角人名位岁天周米斤吨克倍次件条张本只家台辆套份种度分秒多余万亿千百点月日页层楼遍]"
    "|公[里斤]|小时|美[元金]"
)


def cardinal(value: int) -> str:
    from cn2an import an2cn

    return str(an2cn(value))


def one_by_one(digits: str) -> str:
    return digits.translate(_DIGITS)


def is_measure(following: str) -> bool:
    """Whether the characters after a number make it a count."""
    return bool(_MEASURE.match(following))


def counted(value: int) -> list[str]:
    """A quantity: 15000 is 一万五千, 一万五 or 一点五万."""
    plain = cardinal(value)
    readings = [plain, _LAST_PLACE.sub("", plain), plain.replace("一十", "十")]
    readings += [re.sub("^十", "一十", plain), re.sub("^一(?=[百千]万$)", "", plain)]
    # A gap of zeros after 万 or 亿 may be said or not, where the next place is named.
    readings.append(re.sub("(?<=[万亿])零(?=.[十百千])", "", plain))
    readings.append(re.sub("(?<=[十百千]万)(?=.千)", "零", plain))
    for name in ("万", "亿", "万亿"):
        times = Decimal(value) / SCALES[name]
        if 1 < times < 10_000 and times % 1 and not times * 100 % 1:
            readings += then(amount(str(times)), name)
    return readings


def integer(written: str, following: str = "") -> list[str]:
    """What follows picks the first reading: 2020年 is 二零二零年, but 2020个 两千零二十个."""
    digits = written.replace(",", "")
    spelt = one_by_one(digits)
    if len(digits) > LONGEST_CARDINAL:
        return [spelt]
    plain, is_count = counted(int(digits)), is_measure(following)
    if digits[0] == "0" and len(digits) > 1:
        unpadded = loosely(plain) if len(digits) == 2 else []
        return [*unpadded, spelt] if following[:1] in tuple("月日号点时") else [spelt, *unpadded]
    if "," in written or len(digits) == 1 or (len(digits) == 2 and is_count):
        return plain
    if (len(digits) == 4 and following.startswith("年")) or (len(digits) >= 7 and not is_count):
        return [spelt, *plain]
    return [*plain, *loosely([spelt])]


def amount(written: str, following: str = "") -> list[str]:
    """A whole number or a decimal."""
    whole, point, fraction = written.partition(".")
    if not point:
        return integer(whole, following)
    wholes, significant = integer(whole, "个")[:1], fraction.rstrip("0")
    readings = then(wholes, "点", [one_by_one(fraction), one_by_one(significant or "0")])
    if len(fraction) == 2 and fraction[0] != "0":
        readings += loosely(then(wholes, "点", cardinal(int(fraction))))
    if len(fraction) == 2 and fraction[0] == "0":
        readings = loosely(readings)  # 三点零五 is a time too
    return readings if significant else readings + wholes


def scaled(written: str, scale: str, following: str = "") -> list[str]:
    """An amount and its scale, if any: 1.5万 is also 一万五千 and 一万五."""
    if not scale:
        return amount(written, following)
    readings = then(
        amount(written, scale) if "." in written else integer(written, scale)[:1], scale
    )
    if len(written) <= LONGEST_CARDINAL:
        value = Decimal(written.replace(",", "")) * SCALES[scale]
        if value < 10**LONGEST_CARDINAL and not value % 1:
            readings += counted(int(value))
    return readings


def yuan(written: str, scale: str) -> list[str]:
    """3.5元 is 三点五元, 三块五, 三块五毛 or 三元五角."""
    readings = then(scaled(written, scale, "元"), YUAN)
    whole, _, fraction = written.partition(".")
    fraction = fraction.rstrip("0")
    if scale or len(fraction) not in (1, 2):
        return readings
    jiao, fen = one_by_one(fraction[0]), one_by_one(fraction[1:])
    if jiao == "零":
        change = then("零", fen, ["", "分"])
    else:
        change = then(jiao, ["毛", "角"], then(fen, ["", "分"]) if fen else "")
    if not whole.strip("0"):
        return readings + then([f"{fen}分"] if jiao == "零" else change, ["", "钱"])
    return readings + then(integer(whole, "元")[:2], ["块", "元"], [*change, jiao + fen])


def measured(written: str, measure: str) -> list[str]:
    """A decimal whose measure may stand in its middle: 一米七五, 两个半小时, 三岁半."""
    readings = then(amount(written), measure)
    whole, _, fraction = written.partition(".")
    wholes, fraction = integer(whole, "个")[:1], fraction.rstrip("0")
    below_one = not whole.strip("0")
    if fraction and measure in ("米", "度", "斤", "秒") and not below_one:
        readings += then(wholes, measure, one_by_one(fraction))
    if fraction and measure == "折":
        readings += then(wholes, one_by_one(fraction), measure)
    if fraction == "5" and measure != "折":
        classifier, noun = (
            ("个", measure.lstrip("个")) if measure[-1] in "时月头" else ("", measure)
        )
        if below_one:
            readings += then("半", [classifier, ""], noun)
        else:
            readings += then(wholes, f"{classifier}半{noun}" if classifier else f"{noun}半")
    return readings
