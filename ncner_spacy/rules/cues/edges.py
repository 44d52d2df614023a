"""Mend the edges of a span: 王先生 is only 王, and an address goes on to its last unit."""

import re

from ...core.han import HAN
from ..plain_text import ScoredSpan
from .name_forms import NO_NAME, ROLE, SURNAME, TITLE

_ROLE = re.compile(f"(?=({ROLE}|[改换]成|谢谢))")
_PAST_NAME = re.compile(
    f"(?:{TITLE}|陈述|本人|[的了是吗呢吧很]|(?<=..)[在都说问办系欠]"
    f"|(?<=[{HAN}]{{2}}) (?=[{HAN}](?! )))"
)
_NO_NAME = re.compile(f"{NO_NAME}|{ROLE}|{TITLE}|(?!{SURNAME}).")
_SHORT_TITLE = re.compile(f"{SURNAME}[总工哥姐叔姨婶]")

_DIGITS = "0-9一二三四五六七八九十"
_TAIL = re.compile(
    f"(?:(?:[之附a-z东西南北中后前第负-]|首层|地下){{0,3}}[{_DIGITS}]{{1,5}}"
    f"(?:[号楼层室栋幢座户房门排仓]|单元|平台|门面|商?铺){{1,2}}|之[{_DIGITS}]{{1,2}}"
    "|[东西南北中]户|[a-z](?:[室座栋区]|单元)|首层|[院楼](?![下上道梯])){1,6}"
)
_NEARBY = "门[口前外]|[前后正大侧]门|楼[下上]|附近|旁边|对面|[东西南北]侧|一带|路段|[内外处旁的]"
_NO_PLACE = (
    f"{_NEARBY}|[了是在吗呢吧我你他她其这那有与及或被把到至请住址于往去寄送为来从找等给没不]"
    "|(?<![解开])放"
    "|电话|手机|收[件货]|联系|反映|举报|投诉|[改换]成|工单|报修|所地"
)
_PLACE_CHAR = f"(?:(?!{_NO_PLACE})[{HAN}a-z0-9])"
#: The name of a building, between a house number and the end of the phrase.
_BUILDING = re.compile(f"(?<=号){_PLACE_CHAR}{{3,10}}(?=[ ,，。；;\r\n]|$|{_NEARBY})")
#: Further parts, known by how they end.
_FURTHER = re.compile(
    f"{_PLACE_CHAR}{{0,10}}(?:大厦|中心|广场|小区|公寓|[花家业]园|[东西南北]邻"
    f"|[{_DIGITS}a-z](?:[号楼层室栋幢座户房区排组巷]|单元))"
)
_PART_BEFORE = re.compile("[路街巷村镇苑园城厦]|大道|小区|大学|学院|家属院|校区")
_NO_PLACE_WORD = re.compile(_NO_PLACE)
_RUN_BEFORE = re.compile(f"[{HAN}a-z0-9]{{1,24}}$")
_CROSSING = re.compile("(?<=[路街道])与")
_MOST_PARTS = 4
_STARTS_INSIDE = re.compile(f"[{_DIGITS}a-z]*(?:[期区栋幢座]|号楼|单元)")
_NO_START = re.compile(
    "(?:(?:住?所)?地址?(?=..+[省市区县])|[送寄]到?|那?个(?!旧)|[在住到往至]|从(?![化江]))+"
)


def is_word(text: str, person: ScoredSpan) -> bool:
    """Whether a model's doubtful person is a word of forms, such as 卡号, or a stray character."""
    return person.score < 0.3 and bool(_NO_NAME.fullmatch(text, person.start, person.end))


def bare_name(text: str, person: ScoredSpan) -> ScoredSpan:
    """A person of a plain text, without a role before the name or a title after it."""
    start, end = person[:2]
    for role in _ROLE.finditer(text, max(start - 3, 0), end):
        if start < role.end(1) < end and role.start() <= start + 2:
            start = role.end(1)
    if "·" not in text[start:end]:
        past = _PAST_NAME.search(text[start : end + 2], 1)
        if past and start + past.start() < end:
            end = start + past.start()
        elif _SHORT_TITLE.fullmatch(text, start, end):
            end -= 1
    return person._replace(start=start, end=end)


def whole_address(text: str, address: ScoredSpan) -> ScoredSpan:
    """An address of a plain text, from its estate's name to its last unit."""
    start, end = address[:2]
    if (lead := _NO_START.match(text, start, end - 3)) is not None:
        start = lead.end()
    elif run := _RUN_BEFORE.search(text, max(start - 24, 0), start):
        stops = _NO_PLACE_WORD.finditer(text, *run.span())
        first = max(
            [
                run.start(),
                *(stop.end() for stop in stops if not _CROSSING.match(text, stop.start())),
            ]
        )
        if _PART_BEFORE.search(text, first, start) or _STARTS_INSIDE.match(text, start):
            start = first
    if text[end - 1 : end + 1] in ("门口", "门前", "门卫", "楼下", "楼上") and end - start > 8:
        end -= bool(re.fullmatch("[0-9]{3}", text[end - 4 : end - 1]))  # 2704门口
    for _ in range(_MOST_PARTS):
        more = _TAIL.match(text, end) or _FURTHER.match(text, end) or _BUILDING.match(text, end)
        if not more:
            break
        end = more.end()
    return address._replace(start=start, end=end)
