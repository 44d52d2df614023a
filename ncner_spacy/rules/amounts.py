"""MONEY, PERCENT, QUANTITY, ORDINAL and CARDINAL, with the boundaries of OntoNotes.

A unit is a part of its amount, but a measure word and 约 or 超过 are not: 约[3.5公斤], [三]家.
"""

import re
from collections.abc import Iterator

from ..core.han import HAN
from .numerals import AMOUNT, ARABIC, DIGIT, FIRST_NUMBER, MEASURE_WORD, NUMBER, TO
from .plain_text import ScoredSpan

_SIGN = "(?:(?<![0-9a-z%年月日)）-])-(?=[0-9])|(?<![胜正背担抱欺辜0-9])负|零下)?"

_CURRENCY = (
    "(?:(?:美|欧|日|韩|港|澳|加|新加坡|新西兰|澳门|新台币?)[元圆]|美金|美分|英镑|便士|人民币|港币"
    "|新?台币|"
    "卢布|卢比|泰铢|(?:瑞士)?法郎|瑞郎|比索|里拉|克朗|越南盾|印尼盾|雷亚尔|林吉特|个?比特币|rmb|usd"
    "|cny|hkd)"
)
_SMALL = f"(?:[0-9]|{DIGIT})"
_CENTS = f"(?:零?{_SMALL}[毛角](?:{_SMALL}分?(?!{MEASURE_WORD}))?|零?{_SMALL}分(?!钟))"
_YUAN = "(?:元(?![旦宵素首化件])|(?<![一半])圆(?![满形]))"
_NOT_A_PIECE = f"(?=钱|{_SMALL}|[^{HAN}]|$|[的就吧呢啊呀了左多以能买给都也是还吗])"
_MONEY = (
    f"(?:(?:人民币|新台币|港币) {{0,2}})?(?:{AMOUNT} ?(?:{_CURRENCY}|{_YUAN}){TO})?"
    f"(?:{AMOUNT} ?(?:{_CURRENCY}|{_YUAN}{_CENTS}?(?:人民币|新台币|港币|整(?![个体改理])|钱)?))"
    # 一块 is also "together", and 三块地 has pieces.
    f"|(?!一块(?!钱|[二两三五六八九]))(?:{AMOUNT}块(?:(?<=[十百千万多来几0-9].块)|(?<=[十百千万]块)"
    f"|{_NOT_A_PIECE})"
    f"(?:{_CENTS}|{DIGIT}(?!{MEASURE_WORD}|[斤天年晚月])(?<!一)|[1-9](?![0-9]|{MEASURE_WORD}))?"
    "(?:多?钱)?)"
    f"|(?:{AMOUNT}|几)[块毛角分]钱|{FIRST_NUMBER}毛(?:{_SMALL}分?钱?|(?![{HAN}])|(?=一))"
    f"|(?:(?:us|hk|nt)?[$¥€£]|人民币 {{0,2}}|(?:rmb|usd) ?) ?(?=[0-9]){NUMBER}"
    "(?![0-9.]*[年月日%])元?"
)
_PERCENT = (
    f"{_SIGN}(?:{AMOUNT} ?[%‰](?:{TO}{NUMBER} ?[%‰])?"
    f"|(?<![0-9一二三四五六七八九十百千万])[百千万]分之{NUMBER}[多几]?"
    f"(?:{TO}(?:百分之)?{NUMBER})?)|百分百|{AMOUNT} ?个?多?百分点"
    f"|(?:{FIRST_NUMBER})(?<![0-9][1-9])(?<![2-9]0)(?<![百千万亿])成"
    f"(?![为功立员本长绩果就都不交品熟效分年人型色])(?:[一二三四五六七八九半多](?!{MEASURE_WORD}))?"
    f"|{FIRST_NUMBER}(?<![百千万亿])(?<!波三)(?<!不打一) ?折(?![叠腾磨射算合])|(?<=打)对折"
)
_UNIT = (
    "(?:(?:平方|立方)?(?:公里|千米|厘米|毫米|分米|英里|英尺|英寸|米(?![其兰饭]))|平方|立方|平米"
    "|公分|公尺|微米|纳米|海里|光年"
    "|公顷|英亩|亩|公斤|千克|毫克|微克|克拉|克(?![服隆制])|公?吨|斤|磅|盎司|毫升|公升"
    "|升(?![至到级高为])|加仑|桶"
    "|摄氏度|华氏度|℃|℉|°[cf]?|(?<![一两三再几数])度(?![过假])|[千兆吉]瓦时?|瓦时?|千伏安?|伏特"
    "|毫安时?|[千兆]?赫兹"
    "|分贝|马力|千卡|大卡|卡路里|个?基点|比特|字节|[尺寸](?![步金])|里(?=[路地])|㎡|m[²³]"
    "|(?<=[0-9 ])(?:[kcmn]?m|[km]g|ml|[kmg]wh?|mah|[kmg]?hz|[kmgt]b|bps?|l|w|v)(?![a-z0-9]))"
)
_QUANTITY = (
    f"{_SIGN}(?:{AMOUNT} ?{_UNIT}{TO})?(?!千瓦|千克|千米|一[寸尺桶米](?![0-9二三四五六七八九多]))"
    f"(?:{AMOUNT}|(?<![0-9])[几半数]) ?{_UNIT}"
    f"(?:半|(?<=米)(?:[0-9]{{1,2}}|{DIGIT}{{1,2}})(?![0-9.]|{MEASURE_WORD}))?"
)
_WITH_UNIT = re.compile(f"(?P<PERCENT>{_PERCENT})|(?P<MONEY>{_MONEY})|(?P<QUANTITY>{_QUANTITY})")

_FRACTION = (
    f"(?:{FIRST_NUMBER}又)?{FIRST_NUMBER} ?分 ?之 ?{NUMBER}|(?<![0-9/])[0-9]{{1,3}}/[0-9]{{1,3}}"
    "(?![0-9/])"
)
_BARE = re.compile(
    f"(?P<ORDINAL>第 ?{NUMBER})|(?P<fraction>{_SIGN}(?:{_FRACTION})|(?<![统唯])一半)"
    f"|{_SIGN}{FIRST_NUMBER}(?:{TO}{NUMBER})?(?:[多余](?![年元])|来(?={MEASURE_WORD}))?"
)
_NO_ORDINAL = re.compile("第一时间|第一手|第三[方人者]|第[一二三]产业")
# Part of a code, of a list's numbering or of a name: 5G, 600519.SH, 〔2023〕25号, 1、
_CODE_AFTER = re.compile(r"[a-z0-9_]|[.:/-][0-9a-z]|号|[〕\]]")
_CODE_BEFORE = re.compile(r"(?:[a-z0-9][.:/_-]|[#〔\[])$")
_COUNTS = re.compile(f"{MEASURE_WORD}|[大地国省市县方者度分]")
_IDIOM = re.compile(
    "十分(?!之)|十足|十字|千万(?=[不别要记注小])|[百千万亿](?![余多十百千万亿]|[名家人户件次个])"
    "|两[岸会手头口]|三[角轮]|四[处周面]|一一|二[手维级]|两位数"
    "|三三两两|两两|七七八八|[七三]七八|千千万万|万万|零[件部售]|十[一二三四五]五(?![0-9十百千万])"
)
_PRICE_BEFORE = re.compile(
    "(?:花了?|花费|预算|工资|月薪|年薪|房租|租金|价格?|售价|报价|金额|费用?"
    "|[赔借欠付赚亏退]了?[我你他她]?|[付退罚贷存]款|"
    "首付|转账|收入|营收|利润|成本|投资|融资|市值|奖金|押金|定金)(?:是|为|达|了|约|大概|大约|差不多"
    "|就|才|要|有|在|超过?|近){0,3}$"
)


def find_measures(text: str) -> Iterator[ScoredSpan]:
    """The amounts that have a unit, in a plain text."""
    for match in _WITH_UNIT.finditer(text):
        assert match.lastgroup is not None
        yield ScoredSpan(*match.span(), match.lastgroup, 0.9)


def find_numbers(text: str) -> Iterator[ScoredSpan]:
    """The other numbers of a plain text, in which measures and dates are hidden."""
    for match in _BARE.finditer(text):
        start, end = match.span()
        if match["ORDINAL"]:
            if not _NO_ORDINAL.match(text, start):
                yield ScoredSpan(start, end, "ORDINAL", 0.9)
        elif match["fraction"]:
            yield ScoredSpan(start, end, "CARDINAL", 0.8)
        elif _is_number(text, start, end):
            yield ScoredSpan(
                start, end, "MONEY" if _is_price(text, start, end) else "CARDINAL", 0.7
            )


def _is_number(text: str, start: int, end: int) -> bool:
    number = text[start:end]
    if re.search(ARABIC, number):
        coded = _CODE_AFTER.match(text, end) or _CODE_BEFORE.search(text, max(start - 2, 0), start)
        return not coded and not re.fullmatch("0[0-9]+|[0-9]{13,}", number)
    if _IDIOM.match(text, start) and not re.match(".[十百千万亿]{2}|十.[十百千万亿]", number):
        return False
    if len(number) > 1 and re.search("[十百千万亿点]", number):  # 两万五
        return True
    if number == "一":  # It is nearly always "a".
        return False
    return bool(_COUNTS.match(text, end)) or not re.search(
        f"[{HAN}]", text[max(start - 1, 0) : start] + text[end : end + 1]
    )


def _is_price(text: str, start: int, end: int) -> bool:
    """花了两万五 has no unit, but it is money."""
    large = re.search("[百千万亿]|[0-9]{2}", text[start:end])
    return bool(
        large
        and _PRICE_BEFORE.search(text, max(start - 10, 0), start)
        and not re.match(f"{MEASURE_WORD}|[点强]", text[end : end + 1])
    )
