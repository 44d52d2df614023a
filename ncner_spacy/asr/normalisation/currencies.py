"""The currencies: how each is written before a sum, and what it is called."""

import re
from typing import NamedTuple


class Currency(NamedTuple):
    #: Its English names, the plural and the singular first.
    english: list[str]
    #: Those of its hundredth.
    hundredths: list[str]
    chinese: list[str]


_CENTS = ["cents", "cent"]


def _dollar(country: str, *chinese: str) -> Currency:
    """It is never "dollars" alone, or C$40 would match A$40."""
    return Currency([f"{country} dollars", f"{country} dollar"], _CENTS, list(chinese))


_US = ["dollars", "dollar", "bucks", "buck", "us dollars", "us dollar", "usd"]
_WRITTEN = {
    "$ us$ usd": Currency(_US, _CENTS, ["美元", "美金", "刀"]),
    "€ eur": Currency(["euros", "euro"], _CENTS, ["欧元", "欧"]),
    "£ gbp": Currency(["pounds", "pound", "quid"], ["pence", "penny", "p"], ["英镑", "镑"]),
    "¥": Currency(["yen", "yen", "yuan"], [], ["人民币", "元人民币", "日元"]),
    "rmb cny": Currency(["yuan", "yuan", "renminbi", "rmb"], [], ["人民币", "元人民币"]),
    "jpy": Currency(["yen", "yen", "japanese yen"], [], ["日元"]),
    "₹ inr": Currency(["rupees", "rupee"], [], ["卢比"]),
    "₩ krw": Currency(["won", "won", "korean won"], [], ["韩元"]),
    "chf": Currency(["swiss francs", "swiss franc", "francs", "franc"], [], ["瑞士法郎", "瑞郎"]),
    "hk$ hkd": _dollar("hong kong", "港元", "港币"),
    "nt$ twd": _dollar("taiwan", "新台币", "台币"),
    "c$ ca$ cad": _dollar("canadian", "加元", "加币"),
    "a$ au$ aud": _dollar("australian", "澳元", "澳币"),
    "s$ sgd": _dollar("singapore", "新元", "新加坡元", "新币"),
    "nz$ nzd": _dollar("new zealand", "新西兰元", "纽币"),
}
#: By sign or code, in lower case.
CURRENCIES = {sign: names for signs, names in _WRITTEN.items() for sign in signs.split()}

_SIGNS = "".join(sign for sign in CURRENCIES if len(sign) == 1)
_CODES = "|".join(re.escape(code) for code in CURRENCIES if len(code) > 1)
#: Any of them, as a regular expression.
CURRENCY = rf"(?:[{_SIGNS}]|(?<![a-z0-9])(?<![0-9] )(?:{_CODES}))"
