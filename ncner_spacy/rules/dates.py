"""DATE and TIME, with the boundaries of OntoNotes.

A DATE is a day or longer, ages and lengths of time included. What names an hour or a part of a day
is a TIME, together with its day: [8月1日上午]. A range is one span.
截至, 以来 and 左右 stay outside.
"""

import re
from collections.abc import Iterator

from .numerals import AMOUNT, DIGIT, HAN_NUMERALS, MEASURE_WORD, NUMBER, TO
from .plain_text import ScoredSpan


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


#: Not inside a number.
_NEW = f"(?!(?<=[0-9a-z])[0-9]|(?<=[0-9][.:])[0-9]|(?<=[{HAN_NUMERALS}])[{HAN_NUMERALS}多日年月])"
_UNITS = "[一二三四五六七八九]"
_TO_12 = f"(?:1[0-2]|0?[1-9]|十[一二]?|{_UNITS})"
_TO_31 = f"(?:3[01]|[12][0-9]|0?[1-9]|三十一?|(?:二?十|廿){_UNITS}?|{_UNITS})"
_TO_24 = f"(?:2[0-4]|[01]?[0-9]|二十[一二三四]?|十{_UNITS}?|{DIGIT})"
_TO_59 = f"(?:[0-5]?[0-9]|[二三四五]?十{_UNITS}?|零?{_UNITS})"

# What makes 年, 月 or 天 a date, unless it ends another word, as it does in the comment.
_NOW = "(?<![如当现])今"  # 如今年轻人
_MORROW = "(?<![说证表声文聪发透])明"  # 说明天气
_FORMER = "大?(?<![目之以此提当年日月])前"  # 目前天气
_LATTER = "大?(?<![之以此然最随今前落午])后"  # 以后天天
_PRESENT = "(?<![成资基日版根])本"  # 日本月饼
_SAME = "(?<![相共合不])同"  # 不同年份
_THAT = "(?<![担相应])当"  # 相当年轻
_FOLLOWING = "(?<![多首这两本此每])次"  # 本次月考
_LAST = "(?<![以线加网晚早马])上"  # 线上周边
_NEXT = "(?<![线以一])下"  # 线下月销

# Years, months and days
_ERA = (
    "康熙|雍正|乾隆|嘉庆|道光|咸丰|同治|光绪|宣统|顺治|洪武|永乐|嘉靖|万历|崇祯|贞观|开元|民国|昭和"
    "|平成|令和"
)
_YEAR = _any(
    f"(?:公元前?|农历)?(?:[12][0-9]{{3}}{TO})?[12][0-9]{{3}} ?(?:年度?|财年|学年|赛季)",
    f"(?:公元前?|{_ERA})(?:{NUMBER}|元)年",
    f"[一二]{DIGIT}{{3}}年度?|(?:0[0-9]|[零〇]{DIGIT}|[一二九八][零〇一二三四五六七八九])年"
    f"|[0-9]{{2}}年(?= ?{_TO_12}月|[底初末])",
    f"(?:{_NOW}|(?<![过失除减])去|{_MORROW}|{_FORMER}|{_LATTER}"
    f"|{_LAST}一?|下一|{_PRESENT}|{_SAME}|{_THAT}|{_FOLLOWING}|翌|往|每|(?<![安健])全)"
    "(?:年度?(?![轻龄纪迈薪产化])|财年)",
)
_SEASON = "[春夏秋冬]{1,2}[季天]|[初盛深寒隆][春夏秋冬]|[暑寒]假|暑期"
_QUARTER = "(?:第?[一二三四1-4]|前[两三23]个?)季度?|q[1-4](?![0-9a-z])"
_EDGE = "(?:[底末](?![端日])|初(?![步级中])|中(?![^ ，。、,;；以前后的开起将至到时]))"
_YEAR_PART = _any(
    f"(?:[上下前后]半年|半年度|{_QUARTER}(?<!季)|第?[一二三四]季度){_EDGE}?",
    f"年{_EDGE}|{_EDGE}|全年|中期|{_SEASON}|[春夏秋冬](?![运节晚奥])|的?(?:前|第|最后) ?{NUMBER} ?"
    "(?:个?月|周|天)",
)
_MONTH = _any(
    f"(?:农历|阴历)?闰?(?:{_TO_12} ?{TO}|{_TO_12}、)?(?:{_TO_12} ?|[正腊元])月份?(?![饼亮球子嫂])",
    f"(?:{_LAST}上?个?|{_NEXT}下?个?|{_PRESENT}|这个|{_SAME}|当|{_FOLLOWING}|每个?)月"
    "(?![饼亮球子嫂])份?",
)
_MONTH_PART = f"(?:[上中下]{{1,2}}旬|[上下]半月|月?[底末]|月?{_EDGE})"
_DAY_NUMBER = f"(?:{_TO_31}(?:{TO}|、))?{_TO_31} ?"
_DAY = f"(?:{_DAY_NUMBER}(?:日(?![元本均游])|号(?![线楼]))|初(?:十|{_UNITS}))"
_WEEK = f"(?:{_LAST}上?|{_NEXT}下?|{_PRESENT}|这|每)一?个?"
_WEEKDAY = _any(
    f"(?:{_WEEK})?(?:星期|礼拜|(?<![四圆0-9])周)(?:[一二三四五六](?![十百千万]|{MEASURE_WORD}"
    "(?<!回))|日(?![均本])|末|天(?<!周天)|[1-6](?![0-9.点时:：]))",
    f"(?:{_WEEK})?(?:星期|礼拜|周)[一二三四五六](?=[十零一二两三四五六七八九]{{1,3}}点"
    "|[开回发平对上打把口家门队])",
)
_NAMED_DAY = _any(
    f"(?:{_NOW}|{_MORROW}|昨|{_FORMER}|{_LATTER}"
    f"|{_THAT}|每)(?:天(?![然津猫])|(?<![前后])日(?![本元])|(?<=[今明昨])儿个?)",
    f"(?:{_FOLLOWING}|翌|{_SAME}|{_PRESENT}|即|首)日(?![本元均常期])|[这那]一?天(?![气然])"
    "|今明两天",
    "(?:此?(?<![目提之以])前|上|后)一(?:天|日|个?交易日)",
)
_HOLIDAY = _any(
    "(?:六一)?儿童节|(?:五一)?劳动节|(?:三八)?妇女节|春节|除夕|元旦"
    "|大年(?:三十|初[一二三四五六七八九十])|双十[一二]|双1[12]",
    "(?:元宵|端午|中秋|重阳|七夕|圣诞)节?|(?:清明|国庆|情人|母亲|父亲|教师|万圣|感恩)节"
    "|(?:五一|十一|国庆|清明)(?=假期|期间|长假|小长假|黄金周|放假)",
)
_NUMERIC = _any(
    "(?:19|20)[0-9]{2}(?:-[01]?[0-9]-|/[01]?[0-9]/|\\.[01]?[0-9]\\.)[0-3]?[0-9]",
    "[0-3]?[0-9]/[0-3]?[0-9]/(?:19|20)[0-9]{2}",
    "(?:19|20)[0-9]{2}[-/](?:0[1-9]|1[0-2])(?![-/号])",
    "20[0-3][0-9](?:0[1-9]|1[0-2])(?:0[1-9]|[12][0-9]|3[01])(?![0-9.个人股名件次])",
)
_MONTH_DAY = (
    f"{_MONTH} ?(?:{_DAY}|{_MONTH_PART}|(?:二?十|廿|三十){_UNITS}?(?![{HAN_NUMERALS}天]"
    f"|{MEASURE_WORD}))?"
)
# 15号 is also a door, a shirt and a typhoon, so the words around it must suit a day.
_LONE_DAY = _any(
    f"(?<!第)(?:{_TO_31}{TO})?{_TO_31} ?日(?![元本均游])",
    f"(?:(?<![^到在是于从等至，。,！？ ：])|(?={_TO_31}号(?:[上下中]午|早上|晚|凌晨|之?前|以[前后]"
    "|之后|那天|当天)))"
    f"{_DAY_NUMBER}号(?![线楼文台馆门院房床机位桌厅车球选风洞坑令店井口公仓码窗柜])",
)
_ONE_DAY = _any(
    f"(?:{_YEAR} ?)?{_MONTH_DAY}(?:(?<=[日号]) ?{_WEEKDAY})?",
    f"{_NUMERIC}(?![0-9])",
    f"(?:{_YEAR})?{_HOLIDAY}",
    _WEEKDAY,
    _NAMED_DAY,
    _LONE_DAY,
)
_CENTURY = f"(?:(?:公元前?)?{NUMBER}|上个?|本|下个?)世纪"
_DECADE = "(?:(?:[12][0-9])?[0-9]0|[二三四五六七八九]{1,2}十)年代"
_PERIOD = _any(
    f"(?:{_CENTURY}(?:{_DECADE})?|{_DECADE})(?:[初中末后早晚]期|[初末]|中叶)?",
    f"{_YEAR} ?{_YEAR_PART}?",
    f"[上下]半年{_EDGE}?|半年度|(?:第?[一二三四1-4]|前[两三23]个?|[本上下这]一?个?)季度[末初]?"
    f"|{_SEASON}",
    "(?<![0-9青少中老成新周每])年[底末初]|(?<![0-9])月[底末初]|[上下]半月"
    f"|{_WEEK}(?:周(?![边围期年转岁到])|星期|礼拜)",
    "(?<![0-9生节作易中美抗终末假昔今明昨当近每次本周])日前(?!往)"
    "|(?<![附靠临接最贴])近日|近年来?|连日来",
)

# Times of day
_DAY_PART = (
    "(?:凌晨|清晨|早晨|早上|早间|一大?早|上午|中午|午间|午后|下午|傍晚|黄昏|晚上|晚间|夜间|夜里"
    "|夜晚|深夜|午夜|半夜|白天)"
)
_SHORT_PART = (
    "(?:(?<!月)早(?![就已在期餐饭盘报晚些])|(?<!月)晚(?![会餐饭点了报些])|夜(?![市宵景不])|晨)"
)
_THIS_PART = f"(?:{_NOW}|{_MORROW}|昨|{_THAT}|(?<![目之以此提当])前|每){_SHORT_PART}[上间里]?"
_MINUTES = _any(
    f"{_TO_59} ?分(?!之)钟?(?:{_TO_59}秒)?",
    f"(?:[0-5][0-9]|[二三四五]?十{_UNITS}?|零{_UNITS})(?![0-9{HAN_NUMERALS}]|{MEASURE_WORD}"
    "(?<![开回发平对打把]))",
    "半|[一三]刻|整(?![个体改理])|钟",
)
_DIGITAL = "(?:2[0-4]|[01]?[0-9])[:：][0-5][0-9](?:[:：][0-5][0-9])?(?![0-9])(?: ?[ap]m(?![a-z]))?"
_CLOCK = _any(
    _DIGITAL,
    f"{_TO_24}(?:{TO}{_TO_24}|{_UNITS})? ?(?:点|时(?![间代期刻尚候]))(?:{_MINUTES})?(?:多钟?|许)?",
)
# With no day or part of one before it, 一点 is "a little" and 三点建议 are three points.
_LONE_CLOCK = (
    _any(
        f"(?=[0-9]+[:：]|{_TO_24}[点时](?:{_MINUTES})|(?:[0-9]+|十{_UNITS}?)时)(?!一点半点|一时半)",
        f"(?<![第这那哪下出有了涨跌的])(?!一点|{DIGIT}时|.{{1,3}}点(?:{DIGIT}|[0-9])|.{{1,2}}点"
        "(?:[建要意原希看体认启特内共问理考说水式位]|[:：]))",
    )
    + _CLOCK
)
_TIME_OF_DAY = _any(f"{_DAY_PART}{{1,2}} ?(?:{_CLOCK})?", f"{_SHORT_PART} ?{_CLOCK}")
_MOMENT = _any(
    f"{_ONE_DAY}[的当t]? {{0,2}}(?:{_TIME_OF_DAY}|(?!一点(?![钟半多整十零])){_CLOCK}"
    f"|(?<! ){_SHORT_PART})",
    f"{_TO_12}[-/][0-3]?[0-9] {_DIGITAL}",
    f"{_THIS_PART}(?:{_CLOCK})?",
    _TIME_OF_DAY,
    _LONE_CLOCK,
)

# Lengths of time: 过去 + 三年 + 来
_COUNT = f"(?:{AMOUNT}|好?几|(?<![人次指系参天])数|半) ?"
_AROUND = (
    "(?:(?:过去|未来|最近|此前|今后)的?|(?<![将接附靠临])近|(?<![目提之以此当年日月])前|第|这)?"
)
_AFTER = (
    "(?:[之以]?前(?![往来夕景期后列提])|[之以]?后(?![来续果期悔])|来(?![到自源说看访华])|间(?!隔))?"
)
_DAYS = _any(
    f"{_COUNT}(?:个?[多半]?(?:星期|礼拜|世纪|季度|工作日|交易日|学期|赛季)|个[多半]?月|周年"
    f"|年(?![级轻])(?:半|零?{_COUNT}个月)?|天(?![然津])半?|昼夜)多?",
    f"(?!四周(?![前后内里时]))(?:{_COUNT})周(?![边围期转])多?|(?<![许很众好大繁])多[年日天]"
    f"(?![生轻龄然])|[许很好]多[年天]|[半两数]月|{NUMBER}日(?=内)",
)
_AGE = f"{AMOUNT} ?周?岁半?多?"
_SECONDS = f"{_COUNT}秒(?:钟|[0-9]{{1,3}}(?![0-9.]))?"
_HOURS = _any(
    f"{_COUNT}个?[多半]?(?:小时(?!候)|钟头)(?:零?{NUMBER}分钟?(?:{_SECONDS})?|半)?",
    f"{_COUNT}(?:分多?钟|分半|刻钟)(?:{_SECONDS})?|(?:{AMOUNT}分)?{_SECONDS}|[一整][夜晚](?![会上])"
    "|一整?晚上",
)

#: Each is tried at every place, and the longest match stays. Of equal ones, the first.
_PATTERNS = [
    (re.compile(_NEW + pattern), label)
    for pattern, label in (
        (_MOMENT, "TIME"),
        (_ONE_DAY, "DATE"),
        (_PERIOD, "DATE"),
        (f"{_AROUND}{_DAYS}{_AFTER}", "DATE"),
        (_AGE, "DATE"),
        (f"{_AROUND}{_HOURS}{_AFTER}", "TIME"),
    )
]
_RANGE = re.compile(f"起?{TO}")
_END_OF_TIME = re.compile(f"{TO}(?:{_CLOCK})")
_END_OF_DATE = re.compile(f"{TO}{_DAY}")
_BARE_YEAR = re.compile(
    f"(?<![0-9a-z.:/#-])(?:19[5-9]|20[0-3])[0-9](?![0-9a-z.:/%多余万亿号-]|{MEASURE_WORD}"
    "(?<![本届款级]))"
)


def find_dates(text: str) -> Iterator[ScoredSpan]:
    """The dates and times of a plain text, in which amounts with a unit are hidden."""
    found = [
        ScoredSpan(match.start(), match.start() + len(match[0].rstrip()), label, 0.9)
        for pattern, label in _PATTERNS
        for match in pattern.finditer(text)
    ]
    found += [ScoredSpan(*match.span(), "DATE", 0.6) for match in _BARE_YEAR.finditer(text)]
    last = None
    for span in sorted(found, key=lambda span: (span.start, -span.end)):
        if last and span.end <= last.end:
            continue
        if last and (span.start < last.end or _RANGE.fullmatch(text, last.end, span.start)):
            label = "TIME" if "TIME" in (last.label, span.label) else "DATE"
            span = ScoredSpan(last.start, span.end, label, last.score)
        elif last:
            yield last
        end = (_END_OF_TIME if span.label == "TIME" else _END_OF_DATE).match(text, span.end)
        last = span._replace(end=end.end()) if end else span
    if last:
        yield last
