"""Whole addresses, from the places that a model found and the numbers that follow them."""

import re
from collections.abc import Iterator, Sequence

from ..core.han import HAN
from .plain_text import ScoredSpan

ADDRESS = "ADDRESS"
#: The labels of an address's parts.
PLACE_LABELS = frozenset({ADDRESS, "GPE", "LOC", "FAC", "ORG"})
_LONGEST = 120

_NUMBER = "(?:[0-9]{1,5}|[零〇一幺二两三四五六七八九十百千]{1,7})"
_SERIAL = rf"(?:[甲乙丙丁附负东西南北第]|[a-z]-?)?{_NUMBER}[a-z]?(?:[-杠、]{_NUMBER}){{0,3}} ?"
_BUILDING = "号楼|号院|栋|幢|座|单元|室|号房|号铺|#楼?"
_DOOR = (
    rf"(?:{_SERIAL}(?:{_BUILDING}|门|楼|层|房间?|户|排|档口?|商?铺|f(?![a-z]))"
    "|[a-z甲乙丙丁] ?[栋幢座楼])"
)
_UNIT = re.compile(
    rf"(?![一两](?:[栋幢座层门户排段]|[楼房]的)(?!{_NUMBER}))(?:{_DOOR}|[a-z]单元"
    rf"|{_SERIAL}(?:号(?![线台文选])(?:之{_NUMBER})?|街坊|[街弄巷组队社区期段]|小区)"
    r"|[a-z东西南北]区)"
    r"(?:[东西南北中]户)?"
)
# A flat's number needs no unit, as in 3单元1201 and 3-2-501. A time or a count is none.
_BARE = re.compile(
    r"(?:[a-z]{0,2}-?[0-9]{1,4}[a-z]?(?:-[0-9]{1,4}){0,3}|[零〇一幺二三四五六七八九]{3,4})"
    r"(?![0-9a-z零〇一幺二三四五六七八九十百千万]|[.:：][0-9]"
    r"|[多余]?[年月日点时分秒元块个人名位件次米天岁%平])"
)
_ROAD = "(?:路|街|大道|道|巷|弄|胡同|里|条|段)"
_VILLAGE = "(?:村|屯|庄|寨|社区|湾|嘎查)"
_ESTATE = (
    "(?:小区|花园|家园|公寓|新村|苑|大厦|公馆|[华豪名][庭府]|山庄|别墅"
    "|宿舍|家属院|写字楼|[业技件流]园区?)"
)
_AREA = "(?:省|市|区|县|旗|镇|乡|街道)"
#: What stands at a number, or has numbers of its own.
_PREMISES = (
    "(?:公司|店面?|门面|厂|学校|[小中大]学|医院|[市广商]场|中心|超市|大楼|[技件商儿]园"
    "|[商贸易际装]城"
    "|物流|仓?库|办公室|前台|门卫|驿站|快递柜)"
)
_CHAR = f"[{HAN}a-z·*×]"
_NO_NAME = (
    "[的了是在吗呢吧我你他她这那有与及或被把到至请]"
    "|电话|手机|收[件货]|联系|位于|附近|发生|一[家个]|经营|[今明昨][天日年]"
)
_NAME = f"(?:(?!{_NO_NAME}){_CHAR})"
_NAMED = re.compile(
    rf"{_NAME}{{0,12}}?(?:(?P<estate>{_ESTATE})|(?P<premises>{_PREMISES})"
    rf"|{_AREA}|{_VILLAGE}"
    rf"|{_ROAD}|(?={_DOOR}|{_SERIAL}[号区]))(?<={_CHAR})"
)
_BEFORE_BARE = re.compile(f"(?:{_BUILDING}|[门楼层号路街村]|大道|{_ESTATE}|{_PREMISES})$")
_GAP = re.compile("[ ,，、-]{0,2}")

_STREET_NUMBER = re.compile(rf"{_ROAD}[东西南北中]?段? ?{_SERIAL}(?:号(?![线台文])|弄)")
_HAMLET = re.compile(
    rf"(?<![全本该各农乡个]){_VILLAGE}{_CHAR}{{0,4}}?{_SERIAL}(?:组|队|社|号(?![线台文]))"
)
_FLAT = re.compile(
    rf"(?:{_BUILDING}|[门楼层]"
    rf"|{_ESTATE}) ?[a-z]?[0-9零〇一幺二三四五六七八九-]{{2,}}[0-9零〇一幺二三四五六七八九号]$"
)
_ANCHOR = re.compile(
    f"{_STREET_NUMBER.pattern}|{_HAMLET.pattern}|{_SERIAL}(?:号楼|栋|幢|单元)|[a-z][栋幢座]"
    f"|{_ESTATE}(?:{_DOOR}|[0-9]+-[0-9])"
    f"|(?:镇|乡|街道){_NAME}{{2,10}}(?:[0-9]+号|(?<=[路街村])[0-9]{{3}})"
)
_LEAD = re.compile(
    rf"(?:(?![住址于往去寄送为从称系]|(?<!未)来|[改换]成|(?<=[改换])成|(?<=[所籍在])地){_NAME}"
    rf"|(?<={_CHAR})[0-9]{{1,4}}(?=[号区期路街巷弄]|小区|$)){{0,24}}$"
)
_CUE = re.compile(
    "(?:住|住所地?|地址|住址|户籍地?|所在地|[寄送发搬][到至往])[是为在于:： ]{0,3}$|地址.{0,6}$"
)


def find_addresses(text: str, names: Sequence[ScoredSpan]) -> list[ScoredSpan]:
    """The addresses of a plain text, given its names in text order. They do not overlap.

    An ADDRESS among the names is kept, and grows over the parts on either side of it.
    """
    places = [name for name in names if name.label in PLACE_LABELS]
    walk = _Walk(text, places)
    found: list[ScoredSpan] = []
    for place in places:
        if not found or place.start >= found[-1].end or place.label == ADDRESS:
            found += walk.address_from(place.start)
    covered = {index for span in found for index in range(span.start, span.end)}
    people = {name.end for name in names if name.label not in PLACE_LABELS}
    for anchor in _ANCHOR.finditer(text):
        if anchor.start() not in covered:
            lead = _LEAD.search(text, max(anchor.start() - 24, 0), anchor.start())
            assert lead is not None
            start = max([lead.start(), *people.intersection(range(lead.start(), lead.end() - 1))])
            for address in walk.address_from(start, through=anchor.start()):
                found.append(address)
                covered.update(range(address.start, address.end))
    return _merged(found)


def _merged(spans: list[ScoredSpan]) -> list[ScoredSpan]:
    merged: list[ScoredSpan] = []
    for span in sorted(spans):
        if merged and span.start < merged[-1].end:
            last = merged.pop()
            span = last._replace(end=max(last.end, span.end), score=max(last.score, span.score))
        merged.append(span)
    return merged


class _Walk:
    """Steps along a text from one part of an address to the next."""

    def __init__(self, text: str, places: Sequence[ScoredSpan]) -> None:
        self.text = text
        #: The outermost place over each character.
        self.places = {i: place for place in places[::-1] for i in range(place.start, place.end)}

    def address_from(self, start: int, through: int = 0) -> Iterator[ScoredSpan]:
        """The address that starts here, if any. All before `through` is taken as a name."""
        text, parts = self.text, []
        here, end, numbered = max(start, through), start, False
        while here - start < _LONGEST:
            gap = _GAP.match(text, here)
            at = gap.end() if gap and here > start else here
            loose = bool(text[here:at].strip(" -"))
            place, unit = self.places.get(at), self._unit(at)
            if unit and not (place and place.end > unit):
                here = end = unit
                numbered = True
            elif place and self._goes_on(place, at, numbered, text[here:at]):
                parts.append(place)
                here = end = place.end
                numbered = place.label == ADDRESS or text[here - 1] in "号室"
            elif not loose and (bare := self._bare(here, at)):
                here = end = bare
                numbered = True
            elif not loose and (named := _NAMED.match(text, at)) and named.end() > at:
                here = named.end()
                if (named["estate"] and text[at] != "某") or (named["premises"] and numbered):
                    end = here
            else:
                break
        if score := _score(text, start, end, parts):
            yield ScoredSpan(start, end, ADDRESS, score)

    def _unit(self, at: int) -> int | None:
        """The end of a numbered unit here, even where a place has taken its first digits."""
        for back in range(min(at, 4) + 1):
            unit = _UNIT.match(self.text, at - back)
            if unit and unit.end() > at:
                return unit.end()
            if not self.text[at - back - 1 : at - back].isdigit():
                break
        return None

    def _goes_on(self, place: ScoredSpan, at: int, numbered: bool, gap: str) -> bool:
        """A town after a door opens another address, and so does any name after a list's comma."""
        if place.start < at:
            return True
        if numbered:
            return place.label in ("FAC", "ORG") and not gap.strip()
        return not gap.strip() or (
            gap != "、" and bool(re.search(f"{_AREA}{gap}$", self._before(at)))
        )

    def _bare(self, here: int, at: int) -> int | None:
        """The end of a number without a unit, where it can only be a door's."""
        bare = _BARE.match(self.text, at)
        if not bare or re.match("(?:19|20)[0-9]{2}-[01]", bare[0]):
            return None
        after_part = _BEFORE_BARE.search(self._before(here)) and len(bare[0]) > 2
        return bare.end() if after_part or bare[0].count("-") == 2 else None

    def _before(self, at: int) -> str:
        return self.text[max(at - 4, 0) : at]


def _score(text: str, start: int, end: int, parts: Sequence[ScoredSpan]) -> float:
    """0 for a stretch that is no address. Under 0.5, it may not be enough to find a door."""
    score = _score_of_form(text[start:end], parts)
    if score and _CUE.search(text, max(start - 10, 0), start):
        score = min(score + 0.25, 0.95)
    return round(max([score, *(part.score for part in parts if part.label == ADDRESS)]), 4)


def _score_of_form(address: str, parts: Sequence[ScoredSpan]) -> float:
    towns = max(
        sum(part.label == "GPE" for part in parts),
        len(re.findall(f"{_CHAR}{{2}}(?<![小园社]){_AREA}(?!$)", address)),
    )
    doors = [door.start() for door in re.finditer(_DOOR, address)]
    estate = re.search(_ESTATE, address)
    if _HAMLET.search(address):
        return 0.9 if towns or doors or len(address) > 3 and address[-1] != "号" else 0.4
    if street := _STREET_NUMBER.search(address):
        if street.start() == 0 or street[0][0] in "里条段道" and not towns + len(parts):
            return 0.0
        return 0.9 if towns or street.end() < len(address) else 0.4  # 文一西路969号3幢; 建国路88号
    if len(doors) > 1 or _FLAT.search(address) or re.search("[0-9]-[0-9]+-[0-9]", address):
        return 0.45 if doors[:1] == [0] else 0.85  # 3栋2单元501室; 望京西园410楼2门
    if doors:
        if estate or towns > 1:
            return 0.7  # 阳光小区3栋
        return 0.3 if towns or (parts and parts[-1].label != "GPE") else 0.0  # 万达广场3楼
    if towns and re.search(
        f"{_CHAR}{{2}}(?<![省市区县]){_SERIAL}号|(?:{_ROAD}|{_VILLAGE})[0-9]{{3}}", address
    ):
        return 0.7 if towns > 1 else 0.45  # 大陈镇林家178号; 椒江区白云山南路1264
    if estate and towns:
        return 0.6 if towns > 1 else 0.4  # 杭州市西湖区翠苑小区
    return 0.3 if towns > 1 and re.search(f"(?:{_VILLAGE}|{_ROAD})$", address) else 0.0
