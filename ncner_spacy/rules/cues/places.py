"""Addresses that a field or a phone number points out, whatever their form."""

import re
from collections.abc import Collection, Iterator, Sequence

from ...core.han import HAN
from ..addresses import ADDRESS
from ..plain_text import HIDDEN, ScoredSpan

_LIKELY, _POSSIBLE = 0.7, 0.45
_MARK = (
    "[省市区县旗镇乡村屯庄路街巷弄号栋幢座楼层室苑园院厦湾寓城组#]"
    "|大道|胡同|单元|广场|中心|公馆|[0-9]-[0-9]"
)
_CUE = re.compile(
    "(?:(?<![箱件络页站接p])(?<!ip )(?<!mac)地址|住址|(?:报修|[送收]货|上门|安装)地点"
    "|住所地?|户籍(?:所在)?地"
    "|居住地|所在地区?|经营场所)"
    "(?:[(（][^()（）\n]{1,8}[)）])?"
    "(?:[:：=】 ]|[就还]?[是为在]|[填写]的?是?|[改换][成为到]|那个){0,5}"
    "|(?:[现家暂租我原，, ]住(?![址所])|居住|坐落|位于|[寄送发搬][到至往]|[请改]寄|家在)"
    "[在于:： ]{0,2}"
)
_END = (
    "电话|手机|联系|邮编|姓名|收[件货]人|[改换](?:电话|名字)|身份证|公民|法定|然后|谢谢|麻烦|请"
    "|[的了吗呢吧我你他她]|就行|可以|附近|门口|楼下|不要|没有"
)
_PIECE = re.compile(f"(?:(?!{_END})(?:[{HAN}a-z0-9#·*-]|[(（][{HAN}a-z0-9]{{1,12}}[)）])){{1,80}}")
_PHRASE = re.compile(f"{_PIECE.pattern}(?: {_PIECE.pattern}){{0,6}}")
_BEFORE_PHONE = re.compile(f"[ ,，收]{{1,4}}{HIDDEN}{{7}}")
_LAST_PART = re.compile(
    f".*(?:{_MARK}|[0-9][a-z]?(?![0-9a-z]*[年月日点分元块个件天:：]))[0-9a-z]*[门户房排铺]?[)）]?"
)
_MARKS = re.compile(_MARK)
_NUMBERED = re.compile("[0-9]|[一二三四五六七八九十](?:[号栋幢楼层室组排巷]|单元)")
_GAP = re.compile("[ ,，、/|)）\r\n-]{0,3}")
_LAST_PIECE = re.compile(f"[{HAN}a-z0-9#·-]{{6,80}}(?=[ ,，、/|(（\r\n]{{0,3}}$)")
_ANOTHER_LEAD = re.compile(f".*(?:{_END}|[住址是在到至往]|改成)")
#: Forms that only an address has: 国际新城T5-1809, 下河村东头第三排.
_FORM = re.compile(
    "(?<=[城苑园府湾庭郡居期寓区厦])[a-z]?[0-9]{1,3}[-#][0-9]{1,4}(?:-[0-9]{2,4})?(?![0-9.]|[年月日点号天个元%])"
    "|(?<=[村屯庄])[东西南北]?头?第?[0-9一二三四五六七八九十]{1,3}[排巷]"
    "|(?<=[苑园府湾庭郡城])[a-z]区|(?<=[一二三四五六七八九十0-9][舍斋])[0-9]{3,4}"
    "|(?<=[里苑园府湾庭郡居都城寓庄坊轩阁])[甲乙]?[0-9一二三四五六七八九十]{1,3}(?:号楼|栋|幢)(?![楼房](?!道))"
)
_FORM_LEAD = re.compile(
    f"(?:(?!{_END}|[在是到住至往去寄这那]|(?<!解)放|反映|报修)(?<![反报])[{HAN}a-z0-9]){{2,14}}$"
)


def find_cued_addresses(
    text: str, contacts: Sequence[ScoredSpan], places: Sequence[ScoredSpan]
) -> Iterator[ScoredSpan]:
    """The addresses of a plain text that its wording points out. They may overlap.

    contacts: The people and phone numbers, which are hidden in the text.
    places: A model's names of places.
    """
    towns = {place.start for place in places}
    for cue in _CUE.finditer(text):
        yield from _after_cue(text, cue)
        if re.search("[址地]", cue[0]):
            yield from _from_town(text, cue.end(), towns)
    for form in _FORM.finditer(text):
        if lead := _FORM_LEAD.search(text, max(form.start() - 14, 0), form.start()):
            yield ScoredSpan(lead.start(), form.end(), ADDRESS, _POSSIBLE)
    for contact in contacts:
        for start in _starts_beside(text, contact):
            end = _address_end(text, start, whole=False)
            if sum(_shape(text[start:end])) >= 3 and not _CUE.match(text, start):
                yield ScoredSpan(start, end, ADDRESS, _POSSIBLE)
            if contact.label == "PHONE" or _BEFORE_PHONE.match(text, contact.end):
                yield from _from_town(text, start, towns)


def _after_cue(text: str, cue: re.Match[str]) -> Iterator[ScoredSpan]:
    """The more plainly the cue names an address, the less its form has to show."""
    named = bool(re.search("[址地所]", cue[0]))
    formal = named and bool(re.search("[:：=】]", cue[0]))
    start = cue.end()
    end = _address_end(text, start, whole=formal)
    marks, numbered = _shape(text[start:end])
    if named and marks + numbered >= 2:
        yield ScoredSpan(start, end, ADDRESS, _LIKELY)
    elif marks >= 3 or (marks and (end - start > 3 if formal else numbered and end - start > 5)):
        yield ScoredSpan(start, end, ADDRESS, _POSSIBLE)


def _starts_beside(text: str, contact: ScoredSpan) -> Iterator[int]:
    """Where an address could start, as on a parcel's label: right after a contact, or before it."""
    gap = _GAP.match(text, contact.end)
    if gap and (gap[0] or contact.label == "PHONE"):
        yield gap.end()
    if before := _LAST_PIECE.search(text, max(contact.start - 83, 0), contact.start):
        lead = _ANOTHER_LEAD.match(text, *before.span())
        yield lead.end() if lead else before.start()


def _from_town(text: str, start: int, towns: Collection[int]) -> Iterator[ScoredSpan]:
    """A phrase that opens with a place and goes on like an address: 北京 朝阳 望京SOHO T1 1205."""
    if start in towns and (phrase := _PHRASE.match(text, start)):
        names = sum(at in towns for at in range(*phrase.span()))
        if names + sum(_shape(phrase[0])) >= 3:
            yield ScoredSpan(*phrase.span(), ADDRESS, _POSSIBLE)


def _shape(address: str) -> tuple[int, bool]:
    """How many words of addresses it has, and whether it has a number."""
    return len(_MARKS.findall(address)), bool(_NUMBERED.search(address))


def _address_end(text: str, start: int, *, whole: bool) -> int:
    """The end of the last piece that is a part of an address, or 0. Spaces may stand between them.

    whole: The first piece is a field's value, and is taken to its end.
    """
    end, here = 0, start
    while here - start < 120 and (piece := _PIECE.match(text, here)):
        part = _LAST_PART.match(text, *piece.span())
        if not part or (end and not (_MARKS.search(part[0]) or part[0].isdigit())):
            break
        end = piece.end() if whole and not end else part.end()
        if end < piece.end() or text[end : end + 1] != " ":
            break
        here = end + 1
    return end
