"""The ways to say a date, a time, a range or a quantity in English."""

import re

from .abbreviations import UNITS
from .currencies import CURRENCIES, CURRENCY
from .english_amounts import (
    SCALES,
    amount,
    cardinal,
    code,
    integer,
    money,
    ordinal,
    pair,
    scaled,
)
from .numbers import (
    AMOUNT,
    CLOSES,
    DATE,
    GROUP,
    LONGEST_CARDINAL,
    OPENS,
    TIME,
    Grammar,
    is_telephone,
    loosely,
    month_of_year,
    possible_dates,
    then,
)
from .words import one_spelling

_MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
_MONTH = rf"\b(?:{'|'.join(_MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
_DAY = r"(?P<day>0?[1-9]|[12][0-9]|3[01])(?P<th>st|nd|rd|th)?"
_DAY_ENDS = r"(?![\w%]|[-/.,:][0-9]| ?[ap]\.?m\b)"
_MERIDIEM = r" ?(?P<meridiem>[ap])\.?m\b"
_DAYTIMES = {
    "a": ["am", "in the morning"],
    "p": ["pm", "in the afternoon", "in the evening", "at night"],
}
_MARKS = {"-": ["dash"], "/": ["slash"], ".": ["point", "dot"]}
_SHORT_SCALES = {
    **{"k": "thousand", "m": "million", "mn": "million", "mm": "million"},
    **{"b": "billion", "bn": "billion", "t": "trillion", "tn": "trillion"},
}
_CELSIUS = ["degrees celsius", "degrees", "degree", "degrees centigrade", "degrees c", "celsius"]
_SIGNS = {
    "": [""],
    "%": ["percent"],
    "°c": _CELSIUS,
    "℃": _CELSIUS,
    "°f": ["degrees fahrenheit", "degrees", "degree", "degrees f", "fahrenheit"],
    "°": ["degrees", "degree"],
    "¢": ["cents", "cent"],
    "€": ["euros", "euro"],
}
_QUANTITY = (
    rf"(?P<minus>(?<![^\s(~])-)?(?:(?P<currency>{CURRENCY}) ?)?"
    rf"(?P<written>{AMOUNT}|(?<![\w.])\.[0-9]++)"
    rf"(?P<scale>(?: (?:{'|'.join(SCALES)})|k|[mbt]n|mm?|[bt])(?![a-z0-9²³]))?+"
    r"(?P<sign> ?(?:%|℃|°[cf]\b|°|[¢€](?! ?[0-9])))?+"
)
_ANY_QUANTITY = re.sub(r"\(\?P<\w+>", "(?:", _QUANTITY)
_ONE_QUANTITY = re.compile(_QUANTITY)


def _scale(written: str) -> str:
    return _SHORT_SCALES.get(written, written.strip())


def _quantity(
    minus: str, currency: str, written: str, scale: str, sign: str, again: str = ""
) -> list[str]:
    """`again` is what follows in "$5 to $10", where the currency or the % may be said once."""
    short, scale, sign = scale.strip(), _scale(scale), sign.strip()
    if currency:
        readings = money(written, scale, currency)
        if short != scale:
            sizes = then(amount(written, quantity=True), [short, *["grand"] * (short == "k")])
            readings += sizes + then(sizes, CURRENCIES[currency].english[0])
        if currency.isalpha():
            readings += then(currency, scaled(written, scale))
    elif short != scale:
        readings = then(amount(written, quantity=True), [short, *UNITS.get(short, ())])
        readings += scaled(written, scale) if short not in ("mm", "t") else []
    else:
        readings = scaled(written, scale) if scale or sign else amount(written)
    readings = then(readings, _SIGNS[sign])
    if again and (currency or sign):
        readings += scaled(written, scale) + scaled(written, "")
    if not minus:
        return readings
    return then(["minus", "negative"], readings) + then(readings, ["below zero", "below"])


def _range(left: str, mark: str, right: str) -> list[str]:
    """$5-10 million is "five to ten million dollars". The two ends share what only one has."""
    mark = mark.strip()
    ends = [_ONE_QUANTITY.fullmatch(end) for end in (left, right)]
    if not (ends[0] and ends[1]):
        return []
    low, high = ends[0].groupdict(""), ends[1].groupdict("")
    if low["currency"] and not high["sign"]:
        high["currency"] = high["currency"] or low["currency"]
    shared = {key: "" for key in ("currency", "scale", "sign") if low[key] == high[key]}
    whole = {key: low[key] or high[key] for key in ("currency", "scale", "sign")}
    lows = _quantity(**low | shared)[:4] + _quantity(**low | whole)[:2]
    if low["scale"]:
        lows += scaled(low["written"], _scale(low["scale"]))[:2]
    highs = _quantity(**high)[:8]
    readings = then(lows, ["to"] if mark == ":" else ["to", "through"], highs)
    if mark == "-" and is_telephone(left, right):
        return then(code(left), ["", "dash"], code(right)) + readings
    if (left + right).isdigit():
        readings += loosely(then(lows, ["", *(["dash", "minus"] if mark == "-" else ())], highs))
        readings += _day_of_year(left, right) if mark == "-" else []
    return readings


def _day(month: int, day: int) -> list[str]:
    name, nth = _MONTHS[month - 1], ordinal(day)
    return [*then(name, ["", "the"], nth), *then(["the", ""], nth, ["of", ""], name)]


def _day_of_year(a: str, b: str) -> list[str]:
    """Two groups as a month and a day, or as a month and a year."""
    if found := month_of_year(a, b):
        return then(_MONTHS[found[1] - 1], integer(found[0]))
    return loosely(said for _, month, day in possible_dates(a, b) for said in _day(month, day))


def _named_date(month: str, day: str, th: str, the: str = "", of: str | None = None) -> list[str]:
    """March 5, or the 5th of March. It is first read as it is written."""
    number = next(n for n, name in enumerate(_MONTHS, 1) if name[:3] == month[:3])
    name, nth = _MONTHS[number - 1], ordinal(int(day)) if th else cardinal(int(day))
    written = f"{name} {the} {nth}" if of is None else f"{the} {nth} {of} {name}"
    return [written, *_day(number, int(day)), *([] if th else [f"{name} {nth}"])]


def _days(month: str, day: str, th: str, mark: str, last: str) -> list[str]:
    """March 5-7, or March 5 and 6."""
    words = ["to", "through"] if mark in "-~" else [mark]
    lasts = [cardinal(int(last)), *then(["", "the"], ordinal(int(last)))]
    return then(_named_date(month, day, th), words, lasts)


def _date(a: str, mark: str, b: str, c: str) -> list[str]:
    dates = possible_dates(a, b, c)
    readings = []
    for year, month, day in dates:
        years = integer(year) if len(year) == 4 else [pair(year), *integer(f"20{year}")[:1]]
        days = [*_day(month, day), f"{_MONTHS[month - 1]} {cardinal(day)}"]
        readings += then(days, years)
    if not readings:
        return []
    groups = [integer(group)[:3] for group in (a, b, c)]
    plain = [
        said
        for word in ([*_MARKS[mark], ""])
        for said in loosely(then(groups[0], word, groups[1], word, groups[2]))
    ]
    readings = loosely(readings) if len(dates) > 1 else readings
    is_version = mark == "." and len(dates[0].year) < 4
    return plain + readings if is_version else readings + plain


def _clock(hour: int, minute: int) -> list[str]:
    """A time on a clock of twelve hours."""
    this, coming = (cardinal((h - 1) % 12 + 1) for h in (hour, hour + 1))
    if not minute:
        return [f"{this} o'clock", this]
    gap = min(minute, 60 - minute)
    gaps = then(cardinal(gap), ["", "minutes"])
    gaps += {15: ["quarter", "a quarter"], 30: ["half"]}.get(gap, [])
    side = (["past", "after"], this) if minute <= 30 else (["to", "till", "before"], coming)
    return [f"{this} {pair(f'{minute:02}')}", *then(gaps, *side)]


def _time(hour: str, minute: str, second: str = "", meridiem: str = "") -> list[str]:
    hours, minutes = int(hour), int(minute or 0)
    clock = _clock(hours, minutes)
    half = meridiem or ("p" if 12 <= hours < 24 else "a")
    full = then(clock if minutes else clock[::-1], _DAYTIMES[half])
    if hours % 12 == minutes == 0:
        full += then(["", "twelve"], "noon" if half == "p" else "midnight")
    if meridiem:
        return full
    whole_hour = ["hundred"] * (hours > 12 or hour[0] == "0") + ["o'clock"]
    of_day = then(integer(hour)[:2], pair(minute) if minutes else whole_hour)
    readings = loosely(clock + of_day if 1 <= hours <= 12 else of_day + clock)
    if hours >= 12 or hour[0] == "0":
        readings += full
    if second:
        seconds = [pair(second), *then(["and", ""], cardinal(int(second)), "seconds")]
        readings = readings * (second == "00") + then(readings, seconds)
    return readings


def _fraction(whole: str, top: str, bottom: str) -> list[str]:
    """3/4 is "three quarters", "three over four" or a date, and 24/7 is "twenty four seven"."""
    above, below = int(top), int(bottom)
    names = {2: ["half"], 4: ["quarter", "fourth"]}.get(below, [ordinal(below)])
    if above != 1:
        names = [f"{name}s".replace("halfs", "halves") for name in names]
    parts = then([cardinal(above), *["a", "an", ""] * (above == 1 and below < 5)], names)
    parts += [f"a {names[0]}", f"an {names[0]}"] * (above == 1)
    proper = 0 < above < below
    if whole:
        return then(integer(whole), ["and", ""], parts) if proper and below <= 16 else []
    tops, bottoms = integer(top), integer(bottom)
    plain = loosely(then(tops, bottoms)) + then(tops, ["over", "out of", "slash"], bottoms)
    readings = parts + plain if proper and below <= 10 else plain + parts * proper
    return readings + _day_of_year(top, bottom)


def _vulgar(whole: str, sign: str) -> list[str]:
    return _fraction(whole, *{"½": "12", "¼": "14", "¾": "34"}[sign])


def _ordinal(written: str) -> list[str]:
    digits = written.replace(",", "")
    if len(digits) > LONGEST_CARDINAL:
        return []
    plain = ordinal(int(digits))
    with_and = re.sub("(.*(?:hundred|thousand)) ", r"\1 and ", plain)
    return [plain, with_and, re.sub("^one (?=hundred|thousand|million)", "", plain)]


def _plural(digits: str) -> list[str]:
    """The 1990s, or a 747's wing."""
    ending = "s" if digits.endswith("0") else "'s"
    return [re.sub(r"\b(?=\W*$)", ending, s).replace("tys", "ties") for s in integer(digits)]


def _height(feet: str, inches: str) -> list[str]:
    return loosely(
        then(cardinal(int(feet)), ["foot", "feet", ""], cardinal(int(inches)), ["", "inches"])
    )


def _measured(written: str, unit: str) -> list[str]:
    """1.5 hours is also "an hour and a half", and 1.75 m "one meter seventy five"."""
    names = UNITS.get(unit, [one_spelling(unit)])
    readings = then(amount(written), [unit, *names])
    if unit == "m":
        readings += scaled(written, "million")
    whole, fraction = written.split(".")
    name = names[0].removesuffix("s")
    wholes = [f"{cardinal(int(whole))} {name}{ending}" for ending in ("s", "")]
    if int(whole) == 1:
        wholes.append(f"{'an' if name == 'hour' else 'a'} {name}")
    if fraction.rstrip("0") == "5":
        readings += then(wholes, "and a half") if int(whole) else then(["half a", "half an"], name)
    if name == "meter" and int(whole) and len(fraction) <= 2:
        readings += then(wholes, pair(fraction.ljust(2, "0")))
    return readings


def _centimeters(digits: str, unit: str) -> list[str]:
    """A height of 175 cm is also "one meter seventy five"."""
    meters = then(cardinal(int(digits[0])), ["meter", "meters"], pair(digits[1:]))
    return then(integer(digits), [unit, *UNITS["cm"]]) + meters


def _dotted_telephone(left: str, right: str) -> list[str]:
    return amount(f"{left}.{right}") + loosely(then(code(left), code(right)))


def _group(digits: str) -> list[str]:
    plain = [cardinal(int(digits))] if len(digits) <= LONGEST_CARDINAL else []
    return code(digits) + plain if len(digits) > 2 or digits[0] == "0" else plain + code(digits)


_HALVED = "h|hrs?|yrs|mins?|km|kg|mi|(?:hour|minute|day|week|month|year|mile|met(?:er|re))s?"
_RULES = (
    (
        rf"(?P<month>{_MONTH}) {_DAY} ?(?P<mark>[-~]|to|through|and|or) ?"
        rf"(?P<last>[1-9]|[12][0-9]|3[01]){_DAY_ENDS}",
        _days,
    ),
    (rf"(?P<month>{_MONTH}) (?P<the>the )?{_DAY}{_DAY_ENDS}", _named_date),
    (rf"(?<![\w.,])(?P<the>the )?{_DAY}[ -](?P<of>of )?(?P<month>{_MONTH})(?![a-z])", _named_date),
    (DATE, _date),
    (rf"{TIME}(?:{_MERIDIEM})?", _time),
    (rf"(?P<hour>0?[1-9]|1[0-2])(?:\.(?P<minute>[0-5][0-9]))?{_MERIDIEM}", _time),
    (GROUP, _group),
    (r"(?P<feet>[1-9])' ?(?P<inches>1[01]|[0-9])(?![0-9])", _height),
    (r"(?P<left>[0-9]{3})\.(?P<right>[0-9]{4})(?![\w%]| ?%| [a-z]+illion)", _dotted_telephone),
    (rf"{OPENS}(?P<whole>[0-9]{{1,3}}) (?P<top>[1-9])/(?P<bottom>[0-9]{{1,2}}){CLOSES}", _fraction),
    (rf"{OPENS}(?P<whole>)(?P<top>[0-9]{{1,4}})/(?P<bottom>[0-9]{{1,4}}){CLOSES}", _fraction),
    (r"(?:(?P<whole>[0-9]{1,3}) ?)?(?P<sign>[½¼¾])", _vulgar),
    (r"(?P<written>[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)(?:st|nd|rd|th)\b", _ordinal),
    (r"(?P<digits>[0-9]++)(?:(?<=0)s|'s)\b", _plural),
    (
        rf"{OPENS}(?P<left>{_ANY_QUANTITY})(?P<mark>[-~—:]| [-~] )"
        rf"(?P<right>{_ANY_QUANTITY}){CLOSES}(?!st\b|nd\b|rd\b|th\b|s\b| ?[ap]\.?m\b)",
        _range,
    ),
    (rf"(?P<written>[0-9]{{1,2}}\.[0-9]{{1,2}}) ?(?P<unit>{_HALVED}|m)(?![\w/])", _measured),
    (r"(?P<digits>[12](?!00)[0-9]{2}) ?(?P<unit>cm)(?![\w/])", _centimeters),
    (rf"{_QUANTITY}(?=(?P<again> (?:to|and|or) (?:{CURRENCY}|{AMOUNT} ?%))?)", _quantity),
)
ENGLISH = Grammar(
    re.compile(rf"[-.0-9½¼¾]|{CURRENCY}|\bthe(?= [0-9])|{_MONTH}(?= (?:the )?[0-9])"),
    [(re.compile(pattern), read) for pattern, read in _RULES],
)
