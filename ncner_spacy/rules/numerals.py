"""Numbers as they are written and spoken, as pieces of patterns over a plain text."""

import re

DIGIT = "[零〇一二两三四五六七八九]"
HAN_NUMERALS = "零〇一二两三四五六七八九十百千万亿廿"
_CHEQUE = "壹贰叁肆伍陆柒捌玖拾佰仟"
_FROM_CHEQUE = str.maketrans(_CHEQUE, "一二三四五六七八九十百千")
_NUMERALS = re.compile(f"[{_CHEQUE}{HAN_NUMERALS}]+[元圆角]?")

#: 1,500 and 3.5
ARABIC = "(?:[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![0-9])|[0-9]{1,30})(?:\\.[0-9]{1,12})?"
#: No number starts inside another, or inside a code such as A320.
START = f"(?<![0-9a-z{HAN_NUMERALS}])(?<![0-9]\\.)"
# A digit may follow a numeral that ends a word, as in 周五15元.
ARABIC_START = "(?<![0-9a-z])(?<![0-9]\\.)"

_SCALE = "(?:[十百千万亿]|[多余][万亿])"
_WRITTEN = (
    f"{ARABIC}(?: ?[多余]? ?{_SCALE}{{1,3}}(?:零?[0-9]{{1,4}}(?:{_SCALE}+|(?![0-9.]))){{0,3}})?"
)
_SPOKEN = (
    f"(?:(?:好?几|数|上(?=[百千万亿]))(?=[十百千万亿])|(?=[{HAN_NUMERALS}]))"
    f"(?:[{HAN_NUMERALS}]|(?<=[十百千万零])几|(?<=[十百千])[多余来](?=[万亿])){{1,32}}"
    f"(?:点{DIGIT}{{1,8}}(?!十)[百千万亿]{{0,3}})?"
)

#: 3.5亿, 1千零1, 两万五, 十几, 三点一四
NUMBER = f"(?:{_WRITTEN}|{_SPOKEN})"
#: The same, where it may start. 统一, 唯一 and 万一 hold no number.
FIRST_NUMBER = (
    f"(?:{ARABIC_START}{_WRITTEN}"
    f"|(?<![{HAN_NUMERALS}])(?!(?<=[统唯单专同逐划])一|万一"
    f"|(?<=[以加线早晚马网])上|(?<=[人次指系参天])数){_SPOKEN})"
)
TO = " ?(?:[-~至到]|--) ?"
#: A number or a range, with a 多 or 余 after it: 15-20, 300多
AMOUNT = f"{FIRST_NUMBER}(?:{TO}{NUMBER})? ?[多余来]?"

MEASURE_WORD = (
    "[个位名人家次件项条张只支辆台套款种类批本份所座艘架栋间户起例场届轮笔宗股篇部首枚颗棵株头匹"
    "双对瓶杯盒箱包袋碗盘片块根把封幅门层楼页字句声遍趟回倍票胜负平球连节集期组队床站口层级打]"
)


def without_cheque_forms(text: str) -> str:
    """壹万贰仟 as 一万二千. Alone, 陆, 伍, 肆 and 拾 are other words, as in 大陆三亿人."""

    def everyday(match: re.Match[str]) -> str:
        formal = re.findall(f"[{_CHEQUE}]", match[0])
        ambiguous = len(formal) == 1 and re.search("^[肆伍陆拾](?![万亿元圆角])", match[0])
        return match[0] if ambiguous else match[0].translate(_FROM_CHEQUE)

    return _NUMERALS.sub(everyday, text)
