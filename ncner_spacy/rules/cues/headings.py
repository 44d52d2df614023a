"""What a column's name, or a JSON key, says of its cells."""

import re
from functools import lru_cache

from ...core.han import HAN
from ..addresses import ADDRESS
from ..plain_text import ScoredSpan, plain_text
from .name_forms import NAME_FIELD, NO_NAME, SURNAME
from .people import PERSON

_OWNER = (
    "(?:customer|client|user|contact|full|first|last|real|buyer|recipient|receiver|sender|patient)"
)
_COLUMNS = {
    "EMAIL": "(?:邮箱|邮件)(?:地址)?|e?mail(?:address)?",
    "PHONE": "(?:电话|手机|座机)(?:号码?)?|联系方式|(?:phone|mobile|^tel)(?:number|no)?",
    "ID_NUMBER": "(?:身份证|护照)(?:号码?)?|(?:证件|身份)号码?|idcard|idnumber",
    "BANK_CARD": "银行卡号?|银行账号|bankcard|cardnumber",
    "PLATE": "车牌(?:号码?)?|plate",
    ADDRESS: "(?<!ip)(?<!mac)(?<![页站接片])(?:地址|address|addr)|住址|住所地?",
    PERSON: f"{NAME_FIELD}|(?:客户|用户|顾客|会员|买家|员工|学生)(?:名称?)?|客服|坐席|昵称"
    f"|^{_OWNER}?name|^(?:customer|recipient|speaker|sender|author|agent)",
}
_NAME = re.compile(
    f"[{HAN}]{{1,8}}(?:·[{HAN}]{{1,8}})+|[{HAN}] {{1,2}}[{HAN}](?![{HAN}])"
    f"|[{HAN}*]+|[a-z]{{2,}}(?: [a-z]+){{0,3}}"
)
_NO_NAME = re.compile(f"(?:{NO_NAME}|user|assistant|agent|system|unknown|none|null|nan)$")
_TITLE = re.compile("(?<=.)(?:先生|女士|小姐|老师|师傅)$")
_FIRM = re.compile("公司|银行|集团|医院|大学|[厂店局部]$")


@lru_cache(4096)
def column_label(name: str) -> str | None:
    """The label of the details that a column holds, where its name tells.

    >>> column_label("收件人"), column_label("Phone Number"), column_label("内容")
    ('PERSON', 'PHONE', None)
    """
    plain = re.sub(r"[(（].*[)）]|[\s_*:：0-9-]", "", plain_text(name[:100]))
    return next((label for label, end in _COLUMNS.items() if re.search(f"(?:{end})$", plain)), None)


def cell_values(text: str, label: str) -> list[ScoredSpan]:
    """The values in a plain cell of a column that holds `label`. A note such as 无 is none."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if label == PERSON:
        return _people(text) if end - start <= 40 else []
    if label == ADDRESS:
        fits = 3 < end - start <= 150 and re.search(f"[{HAN}]|[0-9].* ", text)
    else:
        fits = end - start <= 40 and re.fullmatch(
            f"[^{HAN}]*[0-9@][^{HAN}]*", text[start + 1 : end]
        )
    return [ScoredSpan(start, end, label, 0.9)] if fits and end - start > 3 else []


def _people(text: str) -> list[ScoredSpan]:
    people = []
    for match in _NAME.finditer(text):
        name = _TITLE.sub("", match[0])
        short = len(name) <= 4 or "·" in name or name.isascii()
        whole = len(name) > 1 or re.fullmatch(SURNAME, name)
        if short and whole and not _NO_NAME.match(name) and not _FIRM.search(name):
            people.append(ScoredSpan(match.start(), match.start() + len(name), PERSON, 0.9))
    return people
