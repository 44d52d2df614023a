"""The ways to say a date, a time, a range or a quantity in Chinese."""

import re
from decimal import Decimal

from ...core.han import HAN, HAN_CHAR
from .abbreviations import UNITS
from .chinese_amounts import (
    SCALES,
    amount,
    cardinal,
    integer,
    is_measure,
    measured,
    one_by_one,
    scaled,
    yuan,
)
from .currencies import CURRENCIES, CURRENCY
from .numbers import (
    AMOUNT,
    CLOSES,
    DATE,
    GROUP,
    OPENS,
    TIME,
    Grammar,
    is_telephone,
    loosely,
    month_of_year,
    possible_dates,
    then,
)

_DEGREES = {
    "℃": ["摄氏度", "度"],
    "°c": ["摄氏度", "度"],
    "°f": ["华氏度", "度"],
    "°": ["度"],
    "": [""],
}
_PER = {"%": "百分之", "‰": "千分之"}
_SHORT_MEASURES = {"m": "米", "km": "公里", "kg": "公斤", "h": "小时", "s": "秒"}
_SHORT_SCALES = {"w": "万", "k": "千"}
_DAYTIMES = {"a": ["上午", "早上", "凌晨"], "p": ["下午", "晚上", "中午", "傍晚"]}
_DAY = ["日", "号", ""]
_FOLLOWING = rf"(?= ?(?P<following>[{HAN}]{{0,2}}))"
#: A dash is no minus in 3月-5月, nor in the name of a model such as 歼-20.
_MINUS = (
    rf"(?<![a-z0-9%℃°歼运直轰苏图表-])(?<![0-9][{HAN}])(?<![0-9](?:公里|小时|分钟|万元|亿元|美元))"
    r"(?<!东风|长征|红旗|米格)(?<![0-9] )-"
)
_QUANTITY = (
    rf"(?P<minus>{_MINUS})?(?:(?P<currency>{CURRENCY}) ?)?(?P<written>{AMOUNT})"
    rf"(?P<scale> ?(?:{'|'.join(SCALES)})(?![克米瓦卡0-9])|[wk](?![a-z0-9]))?+"
    r"(?P<sign> ?(?:[%‰℃]|°[cf](?![a-z])|°))?+"
)
_ANY_QUANTITY = re.sub(r"\(\?P<\w+>", "(?:", _QUANTITY)
_ONE_QUANTITY = re.compile(_QUANTITY)


def _quantity(
    minus: str, currency: str, written: str, scale: str, sign: str, following: str = ""
) -> list[str]:
    short, sign = scale.strip(), sign.strip()
    scale = _SHORT_SCALES.get(short, short)
    if currency:
        readings = _money(currency, written, scale)
    else:
        readings = scaled(written, scale, "个" if sign else following)
    if short != scale and not currency:
        readings = then(amount(written), [short, *UNITS.get(short, ())]) + readings
    if sign in _PER:
        positive = then(_PER[sign], readings) + ["百分之百", "百分百"] * (written + sign == "100%")
        return then("负", positive) + then(_PER[sign], "负", readings) if minus else positive
    readings = then(readings, _DEGREES[sign])
    if sign and "." in written:
        readings += measured(written, "度")
    if minus:
        return then(["零下", "负"] if sign else ["负", "零下", "减"], readings)
    if "." in written and not (currency or scale or sign):
        # 3.15 may be a day, and the name of what happens on it.
        days = _day_of_year(*written.split("."))
        is_event = days and len(written) > 3 and not is_measure(following)
        readings += days + loosely([one_by_one(written.replace(".", ""))] if is_event else [])
    return readings


def _money(currency: str, written: str, scale: str) -> list[str]:
    """The currency's name follows the sum, or leads it as in 人民币九十九元."""
    sums, names = scaled(written, scale, "元"), CURRENCIES[currency].chinese
    readings = (yuan(written, scale) if "人民币" in names else []) + then(sums, names)
    leading = [name for name in names if name[-1] in "币金" and name[0] != "元"]
    readings += then(leading, sums, ["元", "块", ""])
    return readings + (then(currency, sums) if currency.isalpha() else [])


def _millions(currency: str, written: str, scale: str) -> list[str]:
    """USD 5 million is 五百万美元."""
    value = Decimal(written.replace(",", "")) * (100 if scale[0] == "m" else 100_000)
    value, unit = (value / 10_000, "亿") if value >= 10_000 else (value, "万")
    return _money(currency, f"{value.normalize():f}", unit)


def _yuan(minus: str, written: str, scale: str) -> list[str]:
    return then(["负", "减"] if minus else "", yuan(written, scale))


def _measured(minus: str, written: str, measure: str) -> list[str]:
    readings = measured(written, _SHORT_MEASURES.get(measure, measure))
    if measure in _SHORT_MEASURES:
        readings = then(amount(written), [measure, *UNITS[measure]]) + readings
    return then(["负", "零下"] if minus else "", readings)


def _centimeters(digits: str, unit: str) -> list[str]:
    """A height of 175cm is also 一米七五, and one of 180cm 一米八."""
    plain = then(integer(digits, "个"), [unit, *(UNITS[unit] if unit == "cm" else ())])
    rests = [one_by_one(digits[1:].rstrip("0"))]
    rests += [cardinal(int(digits[1:]))] if digits[1] != "0" else []
    return plain + then(one_by_one(digits[0]), "米", rests)


def _rate(written: str, unit: str, per: str) -> list[str]:
    """80km/h is also 每小时八十公里, and 5元/斤 每斤五元 or 五块钱一斤."""
    names, pers = ([name, *filter(HAN_CHAR.match, UNITS.get(name, ()))] for name in (unit, per))
    sums = yuan(written, "") if unit in "元块" else then(amount(written, "个"), names)
    after = then(sums, ["", "每", "一"], pers)
    return after + then(["每", "一"], pers, sums)


def _spoken_time(hour: str, minute: str, fen: str) -> list[str]:
    """3点30分 is also 三点半."""
    written = then(integer(hour, "点")[:1], "点", cardinal(int(minute)), fen)
    return written + _clock(int(hour), int(minute))


def _range(left: str, mark: str, right: str, following: str) -> list[str]:
    """10%~20% is 百分之十到二十 or 百分之十到百分之二十. The ends share what only one has."""
    mark = mark.strip()
    ends = [_ONE_QUANTITY.fullmatch(end) for end in (left, right)]
    if not (ends[0] and ends[1]):
        return []
    low, high = ends[0].groupdict(""), ends[1].groupdict("")
    bare = (left + right).isdigit()
    if mark in "到至" and (bare or not any(high[key] for key in ("currency", "sign"))):
        return []
    both = {key: low[key] or high[key] for key in ("currency", "scale", "sign")}
    shared = {key: "" for key in both if low[key] in ("", high[key]) or not high[key]}
    lows = _quantity(**low | both, following=following)[:4]
    highs = _quantity(**high | {key: high[key] or both[key] for key in both}, following=following)[
        :4
    ]
    if both["sign"].strip() in _PER:
        highs += _quantity(**high | {"sign": ""})[:2]
    else:
        lows = _quantity(**low | shared, following=following)[:4] + lows
    words = {":": ["比"], "到": ["到"], "至": ["至"]}.get(mark, ["到", "至"])
    readings = then(lows, words, highs)
    if mark == "-" and is_telephone(left, right):
        return then(one_by_one(left), ["", "杠", "转"], one_by_one(right)) + readings
    if bare and mark != ":":
        readings += loosely(then(lows, ["", *(["比", "杠", "减"] if mark == "-" else ())], highs))
        readings += _day_of_year(left, right) if mark == "-" else []
    return readings


def _year(year: str) -> list[str]:
    return then(integer(year, "年") if len(year) == 4 else one_by_one(year), "年")


def _day_of_year(a: str, b: str) -> list[str]:
    """Two groups as a month and a day, or as a year and a month."""
    if found := month_of_year(a, b):
        return then(_year(found[0]), cardinal(found[1]), "月")
    dates = [date for date in possible_dates(a, b) if date.month == int(a)]
    return loosely(s for _, m, d in dates for s in then(cardinal(m), "月", cardinal(d), _DAY))


def _date(a: str, mark: str, b: str, c: str) -> list[str]:
    dates = possible_dates(a, b, c)
    if len(a) == 2 and len(c) <= 2:
        dates = [date._replace(year=a) for date in possible_dates(f"20{a}", b, c)] + dates
    readings = [
        said
        for year, month, day in dates
        for said in then(_year(year), cardinal(month), "月", cardinal(day), _DAY)
    ]
    if not readings:
        return []
    groups = [integer(group, "年")[:2] for group in (a, b, c)]
    words = ({".": "点", "-": "杠", "/": "斜杠"}[mark], "")
    plain = loosely(s for word in words for s in then(groups[0], word, groups[1], word, groups[2]))
    readings = loosely(readings) if len(dates) > 1 else readings
    is_version = mark == "." and len(dates[0].year) < 4
    return plain + readings if is_version else readings + plain


def _day_of_month(day: str, name: str) -> list[str]:
    """After a month, 5日 is read 五日 or 五号."""
    return then([cardinal(int(day)), *integer(day, "日")], [name, "日", "号"])


def _clock(hour: int, minute: int) -> list[str]:
    said = cardinal(minute)
    if not minute:
        minutes = ["", "整", "钟", "零分"]
    elif minute < 10:
        minutes = [f"零{said}分", f"零{said}", f"{said}分", f"过{said}分"]
    else:
        minutes = [f"{said}分", said, *{15: ["一刻"], 30: ["半"], 45: ["三刻"]}.get(minute, ())]
    readings = then(cardinal(hour), ["点", "时"], minutes)
    if minute >= 40:
        gaps = [f"{cardinal(60 - minute)}分", *["一刻"] * (minute == 45)]
        coming = f"{cardinal(hour % 12 + 1 if hour == 12 else hour + 1)}点"
        readings += then("差", gaps, coming) + then(coming, "差", gaps)
    return readings


def _time(hour: str, minute: str, second: str, meridiem: str) -> list[str]:
    hours, minutes = int(hour), int(minute)
    if meridiem:
        return then(_DAYTIMES[meridiem], _clock(hours % 12 or 12, minutes))
    readings = loosely(_clock(hours, minutes))
    if not 1 <= hours <= 12:
        clock = _clock(hours % 12 or 12, minutes)
        readings += loosely(clock) + then(_DAYTIMES["p"] if hours else "凌晨", clock)
    if second:
        said = [cardinal(int(second)), *integer(second, "秒")]
        exact = then(cardinal(hours), ["点", "时"], integer(minute, "分"), "分", said, "秒")
        return readings + exact if second == "00" else exact
    return readings + then(cardinal(hours), "比", cardinal(minutes))


def _fraction(top: str, bottom: str) -> list[str]:
    above, below = cardinal(int(top)), cardinal(int(bottom))
    readings = [f"{below}分之{above}", *["一半"] * ((top, bottom) == ("1", "2"))]
    days = _day_of_year(top, bottom)
    plain = loosely(then(integer(top)[:2], ["", "杠", "斜杠", "比", "除以"], integer(bottom)[:2]))
    plain += loosely([one_by_one(top + bottom)] if days else [])
    return days + readings + plain if len(top) == 4 or top[0] == "0" else readings + days + plain


def _vulgar(sign: str) -> list[str]:
    return _fraction(*{"½": "12", "¼": "14", "¾": "34"}[sign])


def _group(digits: str) -> list[str]:
    return [one_by_one(digits), integer(digits, "个")[0]]


_MEASURES = "个?小时|个钟头|个月|公里|公斤|[米度斤岁年天倍折秒]|(?:k[mg]|[mhs])(?![a-z0-9²³/])"
_PERS = "小时|分钟|公斤|公里|平米|[秒天月年人斤次件个晚吨升]|(?:[hs]|min|kg)(?![a-z0-9²])"
_RULES = (
    (DATE, _date),
    (rf"{TIME}(?: ?(?P<meridiem>[ap])\.?m(?![a-z]))?", _time),
    (
        rf"(?P<currency>{CURRENCY}) ?(?P<written>(?![0-9,.]{{13}}){AMOUNT}) ?"
        r"(?P<scale>[mb](?:n|illion)?)(?![a-z0-9])",
        _millions,
    ),
    (r"(?P<hour>[01]?[0-9]|2[0-4])点(?P<minute>15|30|45)(?P<fen>分?)(?![0-9%])", _spoken_time),
    (
        r"(?:(?<=月)|(?<=月 )|(?<=[日号][-~—到至]))(?P<day>[0-9]{1,2}) ?(?P<name>[日号])",
        _day_of_month,
    ),
    (GROUP, _group),
    (rf"{OPENS}(?P<top>[0-9]{{1,4}})/(?P<bottom>[0-9]{{1,5}}){CLOSES}", _fraction),
    (r"(?P<sign>[½¼¾])", _vulgar),
    (
        rf"{OPENS}(?P<left>{_ANY_QUANTITY})(?P<mark>[-~—:到至]| [-~到至] )"
        rf"(?P<right>{_ANY_QUANTITY}){CLOSES}{_FOLLOWING}",
        _range,
    ),
    (rf"(?P<written>{AMOUNT}) ?(?P<unit>k?m|公里|千米|[米元块次])/(?P<per>{_PERS})", _rate),
    (r"(?P<digits>[12](?!00)[0-9]{2}) ?(?P<unit>cm(?![a-z0-9²³])|厘米|公分)", _centimeters),
    (rf"(?P<minus>{_MINUS})?(?P<written>{AMOUNT})(?P<scale>[万亿])? ?元(?![0-9])", _yuan),
    (rf"(?P<minus>{_MINUS})?(?P<written>[0-9]++\.[0-9]++)(?P<scale>) ?块钱?", _yuan),
    (rf"(?P<minus>{_MINUS})?(?P<written>[0-9]++\.[0-9]++) ?(?P<measure>{_MEASURES})", _measured),
    (rf"{_QUANTITY}(?(currency)元?){_FOLLOWING}", _quantity),
)
CHINESE = Grammar(
    re.compile(f"[-0-9½¼¾]|{CURRENCY}"), [(re.compile(pattern), read) for pattern, read in _RULES]
)
