import re

import pytest


@pytest.fixture
def find(by_rule):
    return lambda text, least=0.5: [span[0] for span in by_rule(text, least, ["ADDRESS"])]


@pytest.mark.parametrize(
    "marked",
    [
        "寄到{[浙江省/GPE][杭州市/GPE][文三路100号/FAC]3栋2单元501室}，谢谢",
        "寄到{[杭州市文三路100号/ADDRESS]3栋2单元501室}就行",
        "{[浙江省/GPE][杭州市文三路100号/ADDRESS]}",
        "住{[衡阳县/GPE][李家村/GPE]五组}。",
        "{[深圳市/GPE][科苑路/LOC]15号科兴科学园B栋3单元1201}",
        "改成{[朝阳区/GPE]望京西园四区410楼2门301} 收货人改成[白雪/PERSON]",
        "{[北京市/GPE][建国路/LOC]88号SOHO现代城A座1506}。",
        "{[上海市/GPE] [浦东新区/GPE] [张杨路/FAC]500弄12号 302} 13812345678",
        "{[浙江省/GPE]，[杭州市/GPE]，[文三路10/FAC]0号}，明天到",
        "我家在{[成都/GPE][锦绣花园/FAC]三栋二单元五零一}你们快点",
        "{[臺北市/GPE][信義路/FAC]五段７號８９樓}",
        "我住在{阳光花园3-2-501}",
        "[孙磊/PERSON]{幸福里小区12号楼1单元602}",
        "{[义乌市/GPE][大陈镇/GPE]林家178号}",
        "{[台州市/GPE][椒江区/GPE]云山南路1264}",
        "{[宁波市/GPE]永达路99号现代商城7楼C-11}放门口",
        "发到{凌云2区154栋7单元}",
        "是{岩泉街道香园83幢1227号}对吧",
        "是{镇海区骆驼街道通和东路216}对吧",
        "是{奥林80小区130幢584}对吧",
        "送到{人民东路12号}吧",
        "{[南京市/GPE][中山路1号/FAC]}，{[苏州市/GPE][干将路2号/FAC]}",
        "{[南京市/GPE][中山路1号/FAC]}3月5日开业",
        "{[南京市/GPE][中山路1号/FAC]}发生火灾",
        "{[南京市/GPE][鼓楼区/GPE][金陵小区/FAC]}的业主",
    ],
)
def test_an_address_is_completed(find, marked):
    expected = [re.sub(r"\[|/[A-Z]+\]", "", part) for part in re.findall("{(.*?)}", marked)]
    assert find(re.sub("[{}]", "", marked)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[浙江省/GPE][杭州市/GPE]",
        "[北京/GPE]1号线",
        "[上海/GPE]15号下雨",
        "[杭州市/GPE][西湖区/GPE]一栋居民楼起火",
        "[中国/GPE]二队",
        "[浙江省/GPE][杭州市/GPE]15号下雨",
        "教材的第3单元",
        "小区里有3栋楼",
        "全村5组村民都来了",
        "[孙磊/PERSON]知道15号开会",
    ],
)
def test_places_and_numbers_alone_are_none(find, text):
    assert find(text) == []


@pytest.mark.parametrize("text", ["[建国路88号/FAC]", "3栋2单元501室", "[万达广场/FAC]3楼"])
def test_a_fragment_is_there_at_a_lower_threshold(find, text):
    assert find(text) == []
    assert find(text, 0.3) == [re.sub(r"\[|/[A-Z]+\]", "", text)]
