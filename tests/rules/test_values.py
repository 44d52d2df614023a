"""Dates and numbers. Each case marks all that is to be found in it."""

import re

import pytest

from ncner_spacy.rules.merging import RULE_LABELS, with_rules
from ncner_spacy.rules.values import VALUE_LABELS

CODES = {label[0]: label for label in VALUE_LABELS}
MARK = re.compile(r"{(.*?)/([A-Z])}")

WRITTEN = """
{2024年3月5日/D}开工，{3月8日至12日/D}停工，{年底/D}完工
{２０２４年３月/D}，{二〇二四年三月五日/D}，{2024-03-05/D}，{2024/3/5 09:30:00/T}
截至{去年第三季度/D}，{上世纪80年代/D}，{2019-2021年/D}，{今年上半年/D}
{5月6日凌晨3时20分许/T}，{当晚/T}，{次日/D}，{9:00-17:30/T}
她{35岁/D}，{过去五年/D}里请了{三个半月/D}假，{两周后/D}回来
{農曆正月初五/D}，{禮拜天/D}，{下週一/D}，{民國112年/D}，{中秋节/D}
用时{2小时15分钟/T}，成绩{9秒83/T}
约{3.5亿美元/M}，{人民币1,500元/M}，{¥99.9/M}，{壹万贰仟元整/M}，{200余万元/M}
增长{12.5%/P}，下降{0.3个百分点/P}，近{七成/P}，{-2%/P}，{10%-20%/P}
{15-20公里/Q}，{120平方米/Q}，{零下5℃/Q}，{500ml/Q}，{3万吨/Q}
{第十二/O}届有{3000多/C}人，{三/C}家公司占{三分之一/C}
{今日/D}前往，{今年/D}中考，{本月/D}早些时候，统一{明天/D}发，{十五日/D}前
截至{今日/D}，直至{今年8月/D}
"""
SPOKEN = """
我们{下周三下午三点半/T}开会
那就{明天早上八点一刻/T}吧
{后天/D}不行的话{下个月十五号/D}
{十月一号/D}到的{二零二三年五月二十/D}走的
{周五三点/T}见{今晚七点到九点/T}有空
{两点半/T}或者{十点二十/T}都行
{八点/T}出门等了{一个半小时/T}
{周末/D}去{这周六/D}也行{大前天/D}问过
我{二十号/D}之前给你
一共{两万五/C}
预算{两万五/M}左右
花了{三千八百块钱/M}
{三块五/M}一个{五毛钱/M}不找了
{一百二十块/M}买的
{三点五亿元/M}涨了{百分之三点五/P}
利率是{百分之四点二/P}打{八折/P}
身高{一米七五/Q}体重{一百二十斤/Q}发烧{三十八点五度/Q}
来了{十几/C}个人{二三十/C}辆车
{两三天/D}就到{半个月/D}以内
{第三/O}次了
约 在 {下 周 三 下午 三 点 半/T} 花 {两 万 五 千 块/M}
结果是{十五点七/C}，大陆{三亿/C}人
圆周率是{三点一四/C}
"""
NEITHER = """
我们一块去吧，快一点，有一点累
如今年轻人十分重视，千万不要忘了，万一呢
目前天气很好，以后天天来，说明天下没有白吃的午餐
统一思想，一起努力，一直一样，一度中断
老百姓的四周都是山，青少年和老年人
第一时间处理，5G和A320，H1N1
坐2号线到3号楼
线上周边产品，日本月饼
"""


@pytest.mark.parametrize(
    "case", (WRITTEN + SPOKEN + NEITHER).replace("\n\n", "\n").strip().split("\n")
)
def test_a_case(by_rule, case):
    expected = [(text, CODES[code]) for text, code in MARK.findall(case)]
    assert [span[:2] for span in by_rule(MARK.sub(r"\1", case))] == expected


def test_points_of_an_argument_are_no_time(by_rule):
    assert "TIME" not in {span[1] for span in by_rule("他提出三点建议，这两点很重要")}


def test_no_number_is_found_in_a_name_an_address_or_an_identifier(by_rule):
    text = "[第一财经/ORG]3月报道[小米14/PRODUCT]，住[南京市/GPE]中山路1号3栋501，13812345678"
    assert [span[1] for span in by_rule(text)] == ["DATE", "ADDRESS", "PHONE"]


@pytest.mark.parametrize(
    ("score", "labels"), [(0.6, ["DATE"]), (0.95, ["PERSON"]), (None, ["PERSON"])]
)
def test_a_date_beats_only_an_unsure_name(score, labels):
    names, found = with_rules(
        "找周五", [(1, 3, "PERSON", score, 0.5)], dict.fromkeys(RULE_LABELS, 0.5)
    )
    assert [row[2] for row in names + found] == labels
