"""Phone, ID and bank card numbers, from their form, their checksum and the words around them."""

import re
from collections.abc import Iterator, Sequence

from stdnum import luhn
from stdnum.cn import ric

from .plain_text import ScoredSpan

SPOKEN_DIGITS = "零〇洞一幺二两三四五六七拐八九"
_TO_DIGITS = str.maketrans(f"{SPOKEN_DIGITS}×叉*", "000112234567789xxx")
_MOST_DIGITS = 23

# A group of digits. 一 or 两 at the edge of a spoken one may belong to a word, as in 周一 or 一直.
_GROUP = re.compile(
    rf"[0-9]+|[一两]|[{SPOKEN_DIGITS}]+(?<![一两])|[*×x]{{3,12}}"
    rf"|(?:(?<=[0-9{SPOKEN_DIGITS}])|(?<=[0-9][ -]))[x×叉](?![a-z])"
)
_GAP = re.compile(r"[ \-()（）]{0,3}|[.·,，、杠]")
_OPENING = re.compile(r"(?:[(（]?\+ ?|[(（])$")
_EXTENSION = re.compile(
    rf"(?: ?(?:转|分机号?|ext\.?) ?(?:[0-9]{{2,6}}|[{SPOKEN_DIGITS}]{{2,6}})"
    r"|-[0-9]{3,4})(?![0-9])"
)
_AMOUNT = re.compile(r"[多余]?[元块万亿%年次股吨]|\.[0-9]{1,2}(?![0-9.])|[多余]?[美港欧日]元")
_DATE = re.compile(r"(?:19|20)[0-9]{2}[-.][01]?[0-9][-.][0-3]?[0-9](?![0-9])")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+")

_CUES = {
    "PHONE": "电话|手机|座机|热线|传真|致电|拨打|来电|回电|联系方式|联系|联络|tel|phone|mobile|fax",
    "ID_NUMBER": "身份证|身分证|身份号|证件|护照|通行证|驾驶证|驾照",
    "BANK_CARD": "(?<![打机话])卡|[银工农建中招交]行|邮储|[账帐][号户]|[汇转]入",
    "": "订单|单号|运单|流水|编号|工号|序列号|货号|条码|发票|代码|imei",
}
_CUE = re.compile("|".join(f"({words})" for words in _CUES.values()))
_LINK = re.compile(r"(?:号码?|[是为就的了:： ()（）\"=.,，]|[改换]成|改为|如下|我|一下|no){0,6}\+?")
_LISTED = re.compile(r"[ ,，、/;；或者和及]{1,3}")

_MOBILE = re.compile(r"(?:0{0,2}86|0)?1[3-9][0-9](?:[0-9]{8}|x{4}[0-9]{4}|[0-9]{4}x{4})")
_LANDLINE = re.compile(
    r"(?:0|0{0,2}860?)(?:(?:10|2[0-9])[2-9][0-9]{7}|[3-9][0-9]{2}[2-9][0-9]{6,7})"
)
_SERVICE = re.compile(r"[48]00[0-9]{7}|09[0-9]{8}")
_BIRTH = "[0-9]{2}(?:0[1-9]|1[0-2])(?:0[1-9]|[12][0-9]|3[01])"
_ID = re.compile(rf"[1-8][0-9]{{5}}(?:19|20){_BIRTH}[0-9]{{3}}[0-9x]")
_OLD_ID = re.compile(rf"[1-6][0-9]{{5}}{_BIRTH}[0-9]{{3}}")
_CARD = re.compile(r"(?:62|60|9[0-9])[0-9]{14,17}|(?:4[0-9]|5[1-5]|35)[0-9]{14}|3[47][0-9]{13}")
_MASKED_ID = re.compile("(?=.{18}$)[1-8](?!222)[0-9]{2,13}x{4,}[0-9]{0,4}x?")
_MASKED_CARD = re.compile("(?=.{16,19}$)[3-6][0-9]{3,7}x{4,}[0-9]{3,4}")
#: How many digits a number of any form may have, where the words just before it name it.
_NAMED_LENGTHS = {"PHONE": range(5, 16), "ID_NUMBER": range(8, 21), "BANK_CARD": range(12, 24)}
_DOCUMENT = re.compile(r"(?<![a-z0-9])[a-z]{1,2}[0-9]{6,10}(?:[(（][0-9a][)）])?(?![a-z0-9])")


def find_personal_numbers(text: str) -> Iterator[ScoredSpan]:
    """PHONE, ID_NUMBER and BANK_CARD in a plain text, the doubtful ones too."""
    for match in _DOCUMENT.finditer(text):
        if _cue_before(text, match.start()) == ("ID_NUMBER", True):
            yield ScoredSpan(*match.span(), "ID_NUMBER", 0.8)
    last = None
    for run in _runs(text):
        first = 0
        while first < len(run):
            found = _best_number(text, run[first : first + _MOST_DIGITS], last)
            if found and found.score < 0.8 and first + 1 < len(run):
                # In 501 13812345678, a doubtful reading must not take a part of a sure one.
                found = _before_sure_number(
                    text, run[first : first + 2 * _MOST_DIGITS], found, last
                )
            first += 1
            if found:
                yield (last := found)
                while first < len(run) and run[first][0] < found.end:
                    first += 1


def _runs(text: str) -> Iterator[list[tuple[int, int]]]:
    """Groups of digits that only separators keep apart."""
    run: list[tuple[int, int]] = []
    for match in _GROUP.finditer(text):
        if run and not _GAP.fullmatch(text, run[-1][1], match.start()):
            yield run
            run = []
        run.append(match.span())
    yield run


def _before_sure_number(
    text: str, groups: Sequence[tuple[int, int]], found: ScoredSpan, last: ScoredSpan | None
) -> ScoredSpan | None:
    for index, (start, _) in enumerate(groups[1:], 1):
        if start >= found.end:
            break
        rival = _best_number(text, groups[index : index + _MOST_DIGITS], None)
        if rival and rival.score >= 0.9:
            return _best_number(text, groups[:index], last)
    return found


def _best_number(
    text: str, groups: Sequence[tuple[int, int]], last: ScoredSpan | None
) -> ScoredSpan | None:
    """The most probable number that starts with the first group."""
    start = groups[0][0]
    if groups[-1][1] - start < 5 or text[start] in "*×x" or _DATE.match(text, start):
        return None
    cue, adjacent = _cue_before(text, start)
    if last and _LISTED.fullmatch(text, last.end, start) and start - last.end > 0:
        cue, adjacent = last.label, groups[0][1] - start >= 7 and last.score >= 0.5
    opening = _OPENING.search(text, max(start - 3, 0), start)
    mark = opening[0] if opening else ""
    digits, best = "", None
    for count, (group_start, end) in enumerate(groups, 1):
        digits += text[group_start:end].translate(_TO_DIGITS)
        if len(digits) > _MOST_DIGITS:
            break
        if best and text[group_start] in "一两" and text[group_start - 1].isdigit():
            break
        if len(digits) < 5 or _is_another_number(text, start, end):
            continue
        label, score = _by_form(digits, text[start:end], cue or _cue_after(text, end, cue), mark)
        if not adjacent and _is_ragged(text, groups[:count]):
            continue
        if cue and adjacent and score < 0.7 and len(digits) in _NAMED_LENGTHS[cue]:
            label, score = cue, 0.7
        if label and (best is None or score >= best.score):
            best = ScoredSpan(start, end, label, score)
    return best and _with_marks(text, best, mark)


def _by_form(digits: str, written: str, cue: str | None, mark: str) -> tuple[str, float]:
    """A label and its score. `cue` is the label that nearby words name, or "" for other numbers."""

    def scored(label: str, *, alone: float, named: float) -> tuple[str, float]:
        return label, named if cue == label else min(alone, 0.3) if cue == "" else alone

    if _ID.fullmatch(digits):
        if ric.calc_check_digit(digits) == digits[-1].upper():
            return "ID_NUMBER", 0.99
        if not (cue == "BANK_CARD" and _CARD.fullmatch(digits)):
            return scored("ID_NUMBER", alone=0.6, named=0.8)
    if _CARD.fullmatch(digits) and cue != "ID_NUMBER":
        if luhn.is_valid(digits):
            return scored("BANK_CARD", alone=0.9, named=0.99)
        return scored("BANK_CARD", alone=0.4, named=0.8)
    if _MASKED_ID.fullmatch(digits) and cue != "BANK_CARD":
        return scored("ID_NUMBER", alone=0.6, named=0.9)
    if _MASKED_CARD.fullmatch(digits):
        return scored("BANK_CARD", alone=0.6, named=0.9)
    if _OLD_ID.fullmatch(digits):
        return scored("ID_NUMBER", alone=0.4, named=0.9)
    if _MOBILE.fullmatch(digits):
        # 订单有问题请打13812345678 is commoner than an order number of this form.
        return "PHONE", 0.99 if cue == "PHONE" else 0.95
    if _LANDLINE.fullmatch(digits) or _SERVICE.fullmatch(digits):
        return scored("PHONE", alone=0.7 if written.isdigit() else 0.9, named=0.95)
    if "+" in mark and 9 <= len(digits) <= 15:
        return scored("PHONE", alone=0.8, named=0.95)
    if cue in ("ID_NUMBER", "BANK_CARD") and 15 <= len(digits) <= 20:
        return cue, 0.6
    if cue == "PHONE" and 7 <= len(digits) <= 12:
        return cue, 0.4
    return "", 0.0


def _cue_before(text: str, start: int) -> tuple[str | None, bool]:
    """The label that the nearest word before a number names, and whether it stands next to it."""
    matches = list(_CUE.finditer(text, max(start - 16, 0), start))
    if not matches or re.search("[0-9]{7}|。", text[matches[-1].end() : start]):
        return None, False
    label, adjacent = _label_of(matches[-1]), bool(_LINK.fullmatch(text, matches[-1].end(), start))
    # 身份证编号 is an ID number.
    if not label and len(matches) > 1 and matches[-2].end() == matches[-1].start():
        label = _label_of(matches[-2])
    return (label, adjacent) if label or adjacent else (None, False)


def _cue_after(text: str, end: int, before: str | None) -> str | None:
    """As in 6222…是我的卡号."""
    match = before is None and re.match("[,， ]?(?:[这的账帐(（]|就?是)", text[end : end + 3])
    cue = _CUE.search(text, end, end + 10) if match else None
    return _label_of(cue) if cue else before


def _label_of(cue: re.Match[str]) -> str:
    return list(_CUES)[(cue.lastindex or 1) - 1]


def _is_another_number(text: str, start: int, end: int) -> bool:
    """An amount, or the decimals of a fraction."""
    return bool(
        _AMOUNT.match(text, end)
        and not _MOBILE.fullmatch(text, start, end)
        or text[end : end + 1] == "元"
        or _THOUSANDS.fullmatch(text, start, end)
        or re.fullmatch(r"[0-9]+\.[0-9]+", text[start:end])
        or re.search(r"(?:(?<![0-9])0\.|[¥$])$", text[max(start - 3, 0) : start])
    )


def _is_ragged(text: str, groups: Sequence[tuple[int, int]]) -> bool:
    """Whether digits are grouped as a row of small numbers is, as in 13 25 7 48 1990."""
    sizes = [end - start for start, end in groups if text[start].isascii()]
    return max(sizes, default=0) > 1 and sum(size < 3 for size in sizes) > 2


def _with_marks(text: str, number: ScoredSpan, mark: str) -> ScoredSpan:
    """A phone number takes in its +, the bracket of its area code, and its extension."""
    if number.label != "PHONE":
        return number
    if not re.search("[)）]", text[number.start : number.end]):
        mark = mark.lstrip("(（")
    extension = _EXTENSION.match(text, number.end)
    end = extension.end() if extension else number.end
    return number._replace(start=number.start - len(mark), end=end)
