"""People whom a field, a role, a title or a phone number points out."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...core.han import HAN
from ..plain_text import ScoredSpan
from .name_forms import (
    AFTER_NAME,
    COMMON_SURNAME,
    GIVEN,
    NAME_FIELD,
    NO_NAME,
    PLAIN_SURNAME,
    ROLE,
    SURNAME,
    TITLE,
)

PERSON = "PERSON"
_SURE, _LIKELY, _POSSIBLE = 0.9, 0.7, 0.45

_LINK = (
    r"(?:[(（][^()（）\n]{1,12}[)）])? {0,3}"
    r"(?:[:：=】\]]|[就还]?[是为叫]|[填写]的?是?|(?:[改换写填]|变更|修改|更改)[成为])"
    r"[:： \"「]{0,4}"
)
_FIELD = re.compile(
    f"(?:{NAME_FIELD}){_LINK}|(?:[我他她]|名字?|全名|都)叫做? ?|(?:姓名|户名|名字) {{1,3}}"
    '|(?:[绰外]号|化名)"'
)
_ROLES = re.compile(f'(?=((?:{ROLE})(?:{_LINK}|[ "]{{0,2}})))')
_OFFICERS = ("审判长", "审判员", "陪审员", "书记员", "法官助理", "执行员")
_SIGNATURE = re.compile(
    f"(?:{'|'.join(' {0,3}'.join(office) for office in _OFFICERS)})[ :：]{{1,8}}"
    f"((?: {{0,3}}+(?!审 *判|人 *民 *陪|书 *记|代 *理|法 *官|二 *[〇0零o○])[{HAN}]){{2,4}})"
)
_NAME = re.compile(f"{SURNAME}{GIVEN}{{1,2}}")
_PET_NAME = re.compile(r"[a-z]|[阿小老].|(.)\1|.子")
_PLAIN = re.compile(PLAIN_SURNAME)
_ANY_NAME = re.compile(
    f"[{HAN}]{{1,8}}(?:·[{HAN}]{{1,8}}){{1,3}}(?![{HAN}])|{GIVEN}{{2,4}}(?![{HAN}])"
    r"|[a-z]{2,20}(?:[ /][a-z]{2,20}){0,2}(?![a-z0-9@._])"
)
_NO_NAME = re.compile(NO_NAME)
_ENDED = re.compile(f"{_NAME.pattern}(?=(?![{HAN}])|[与诉及]|之间|{TITLE})")
_FOLLOWED = re.compile(
    f"{_NAME.pattern}(?=(?![{HAN}])|{AFTER_NAME}|买卖|民间|借款|劳动|离婚|坚持|休假|同意|拒绝|承认)"
)
_NICKNAME = re.compile(
    f"(?<![大弱缩最较很太家敬古衰养])[老小](?![麦叶雷龙沙苗毛皮蓝谷童]){COMMON_SURNAME}(?![子路围])"
)
#: Wordings in which only a person or a firm stands, each as what comes before and after it.
_FRAMES = [
    ("^|[，。；,、 \n]", "[辩诉述声]?称[，其：,已]|陈述|本人|名下|出具|驾驶|的身份证|的性别"),
    ("归", "所有|使用"),
    ("受", "委托|雇|指[使派]"),
    ("[向给]", "出借|借款|支付|转账|出具|打(?:个?电话|款|钱)|回电"),
    ("由", "提供|负担|承担|驾驶|抚养|负责|跟进|处理|签收|保管|继承"),
    ("[系为是]", "[之的](?:[父母子女妻夫]|[爸妈家]|儿子|丈夫|配偶)"),
    ("[写给填]", f"收(?![{HAN}])"),
    ("[让叫]", "[把给去来帮]"),
    ("[跟和与]", "说|讲|一起|通过?电?话|联系|商量|确认|签订|[结离]婚"),
    ("[帮替给]", "[订买查办问带寄]"),
    ("通知|告诉|提醒", "[今明后]天|[上下]午|[来去说]|一[下声]"),
    ("是", "[跟接做签办]的|经手|介绍"),
    ("^|[，。；, \n]", "的(?:订单|快递|包裹|账号|工[资号]|电话|手机|地址|[爸妈父母])"),
    ("[在入]", "名下"),
    ("[改换]成", f"(?![{HAN}])|[吧就]"),
]
_FRAMED = re.compile(
    "|".join(f"(?:{before})({_NAME.pattern})(?={after})" for before, after in _FRAMES)
)
_NOT_A_PERSON = re.compile(
    f"[{HAN}]{{0,2}}(?:公司|银行|集团|医院|大学|[省市县]|[区镇村路街厂店局]$)"
)

_WORD_ENDS = (
    "关于|[对由至属在位等终]于|[如任为]何|[感谢多致]谢|[也允或]许|[工过课流]程|[主责担前现新信]任|[上下本每这]周"
    "|[对双地官校院男女]方|[提最很身]高|[变当改完换造组]成|[回原出过后起]来|[可或]能|联系|[这那哪]边|[所还没]有"
    "|[说证表声]明|[小有当临同及按]时|[上部专热出]门|[所]?全部?|[货汽开停出租打网约校]车|[订下名接派]单|装?修"
    "|[会设统估]计|[保物主托]管|[健]康|[美现资奖]金|[平保公]安|[正非经]常|[语英中论]文|[转面方走]向|[给交支]付"
    "|[厨病客厂]房|[学收免]费|[厂电招客]商|[实学练]习|[后前平柜]台|[上下送]水|[当今去明青少老中多几两三五十0-9]年|[小社校园地]区|[和向由那都]"
)
_TITLED = re.compile(
    f"({SURNAME})(?:{TITLE})|({COMMON_SURNAME})"
    "(?:总(?![是共算结会在要有部额计数价体之统理书裁])|工(?![作资程人厂具业商地号单艺伤期])|[哥姐叔姨婶](?![们妹弟]))"
)
_IN_WORD = re.compile(f"(?:{_WORD_ENDS})$")
_SURNAMED = re.compile(f"(?<![百同])(?<!(?<!免)贵)姓(?!名)({SURNAME})")
_HIDDEN_NAME = re.compile(
    f"({SURNAME}[{HAN}]??(?:某{{1,2}}[甲乙丙丁0-9]?|[*×]{{1,2}}|xx(?![a-z])))"
    "(?![个些种一天年月日处地项公银市县区村路小医学0-9*×]|某)"
)
_SPEAKER = re.compile(
    rf"^(?:[\[(（【]?[0-9][0-9:：/. -]{{3,20}}[\])）】]?)? {{0,2}}({_NAME.pattern})"
    r" {0,2}(?:[:：]|[0-9]{1,4}[:/-][0-9:/ -]{2,20}\r?$|(?<=[0-9] ..)\r?$|(?<=[0-9] ...)\r?$)",
    re.MULTILINE,
)
_BEFORE = re.compile(
    f"(?<![{HAN}])({_NAME.pattern})(?: ?收)?[ ,，、:：/|(（\r\n-]{{0,3}}"
    "(?:(?:联系)?(?:电话|手机)号?码?|身份证号?码?)?[ :：]{0,2}$"
)
_LISTED_BEFORE = re.compile(f"(?:(?<![{HAN}])|(?<=[有是]))({_NAME.pattern})、$")
_AFTER = re.compile(f"[ ,，、/|)）(（\r\n-]{{0,3}}({_NAME.pattern})(?: ?收)?(?![{HAN}:：])")


def find_cued_people(
    text: str,
    guesses: Sequence[ScoredSpan],
    things: Sequence[ScoredSpan],
    contacts: Sequence[ScoredSpan],
) -> Iterator[ScoredSpan]:
    """The people of a plain text that its wording points out. They may overlap.

    guesses: Each span that a model thought might be a person, however faintly.
    things: Its sure names of places and organisations.
    contacts: The phone numbers, ID numbers and addresses.
    """
    reader = _Reader(text, guesses, things)
    cued = [*reader.fields(), *reader.roles(), *reader.beside(contacts), *reader.speakers()]
    cued += reader.framed()
    yield from cued
    yield from reader.listed([*cued, *(guess for guess in guesses if guess.score >= 0.5)])
    yield from reader.surnames()
    for match in _SIGNATURE.finditer(text):
        yield ScoredSpan(*match.span(1), PERSON, _SURE)


def named_in_fields(text: str) -> list[ScoredSpan]:
    """The people whom a form's field names beyond doubt, as in 收件人：方圆，."""
    return [span for span in _Reader(text, (), ()).fields() if span.score >= _SURE]


class _Reader:
    def __init__(
        self, text: str, guesses: Iterable[ScoredSpan], things: Iterable[ScoredSpan]
    ) -> None:
        self.text = text
        #: By start, the best guess of two characters or more.
        self.guesses = {
            g.start: g for g in sorted(guesses, key=lambda g: g.score) if g.end - g.start > 1
        }
        self.things = {at: thing for thing in things for at in range(thing.start, thing.end)}

    def fields(self) -> Iterator[ScoredSpan]:
        """收件人：周全, 我叫黄河."""
        for cue in _FIELD.finditer(self.text):
            start = cue.end()
            whole = _ANY_NAME.match(self.text, start)
            formal = bool(re.search("[:：=】叫]|名 ", cue[0]))
            if whole and (formal or _NAME.fullmatch(whole[0])) and self._may_be(*whole.span()):
                yield ScoredSpan(
                    *whole.span(), PERSON, _SURE if _NAME.fullmatch(whole[0]) else _LIKELY
                )
            else:
                yield from self._name_at(start, _LIKELY, _FOLLOWED)

    def roles(self) -> Iterator[ScoredSpan]:
        """被告关心未到庭, 业主简单，."""
        for cue in _ROLES.finditer(self.text):
            # After 用户：comes what was said.
            said = cue[1].rstrip().endswith((":", "：")) and not _FIELD.match(cue[1])
            if not said or _ENDED.match(self.text, cue.end(1)):
                yield from self._name_at(cue.end(1), _POSSIBLE, _FOLLOWED)

    def beside(self, contacts: Iterable[ScoredSpan]) -> Iterator[ScoredSpan]:
        """方圆，18857120093."""
        for contact in contacts:
            before = _BEFORE.search(self.text, max(contact.start - 16, 0), contact.start)
            for match in (before, _AFTER.match(self.text, contact.end)):
                guess = match and self.guesses.get(match.start(1))
                if match and not (guess and guess.score >= 0.8) and self._may_be(*match.span(1)):
                    yield ScoredSpan(*match.span(1), PERSON, _LIKELY)

    def speakers(self) -> Iterator[ScoredSpan]:
        """秦朗：明天几点出发. A form's fields stand there too, so a mere surname is not enough."""
        for match in _SPEAKER.finditer(self.text):
            start, end = match.span(1)
            telling = start in self.guesses or start > match.start() or _PLAIN.match(match[1])
            if telling and self._may_be(start, end):
                yield ScoredSpan(start, end, PERSON, _POSSIBLE)

    def framed(self) -> Iterator[ScoredSpan]:
        """房屋归华丽所有, 老迟."""
        for match in (*_FRAMED.finditer(self.text), *_NICKNAME.finditer(self.text)):
            start, end = match.span(match.lastindex or 0)
            if self._may_be(start, end):
                yield ScoredSpan(start, end, PERSON, _POSSIBLE)

    def listed(self, people: Sequence[ScoredSpan]) -> Iterator[ScoredSpan]:
        """Either name of 高飞、米兰, and 某某与某某."""
        for person in people:
            before = _LISTED_BEFORE.search(self.text, max(person.start - 6, 0), person.start)
            if before and self._may_be(*before.span(1)):
                yield ScoredSpan(*before.span(1), PERSON, _POSSIBLE)
        ends, seen = [person.end for person in people], set()
        while ends:
            end = ends.pop()
            if end not in seen and (mark := self.text[end : end + 1]) and mark in "、和与":
                seen.add(end)
                for name in self._name_at(
                    end + 1, _POSSIBLE, _FOLLOWED if mark == "、" else _ENDED
                ):
                    ends.append(name.end)
                    yield name

    def surnames(self) -> Iterator[ScoredSpan]:
        """高先生, 姓邬, 汪某甲."""
        for match in _SURNAMED.finditer(self.text):
            yield ScoredSpan(*match.span(1), PERSON, _LIKELY)
        for pattern in (_TITLED, _HIDDEN_NAME):
            for match in pattern.finditer(self.text):
                start, end = match.span(match.lastindex or 1)
                in_word = _IN_WORD.search(self.text, max(start - 1, 0), start + 1)
                if not in_word and not (start in self.things and start - 1 in self.things):
                    yield ScoredSpan(start, end, PERSON, _POSSIBLE)

    def _name_at(self, start: int, score: float, ending: re.Pattern[str]) -> Iterator[ScoredSpan]:
        """A name where a cue expects one: the model's guess, or one that has a name's form."""
        guess, name = self.guesses.get(start), _NAME.match(self.text, start)
        ended = ending.match(self.text, start)
        if guess and (name or _PET_NAME.match(self.text, start)):
            end = guess.end if guess.score >= 0.1 or not ended else ended.end()
        elif ended:
            end = ended.end()
        elif name and _PLAIN.match(name[0]):
            end = name.end()
        else:
            return
        if self._may_be(start, end):
            yield ScoredSpan(start, end, PERSON, score)

    def _may_be(self, start: int, end: int) -> bool:
        """Not an ordinary word of forms, nor the start of a firm's or a place's longer name."""
        thing = self.things.get(start)
        return not (
            _NO_NAME.match(self.text, start)
            or _NOT_A_PERSON.match(self.text[start + 1 : end + 2])
            and start not in self.guesses
            or (thing and thing.end - thing.start > max(end - start, 3))
        )
