"""What the released heads of zh_ncner_full must find. The people and numbers are invented."""

import re

import pytest

JUDGEMENT = """原告：向阳，男，1985年3月2日出生，汉族，住北京市海淀区学院路37号院5号楼302室。
委托诉讼代理人：任重，北京市澄衡律师事务所律师。
法定代表人：成功，总经理。
第三人：单丹丹，女，1990年7月8日出生。
向阳向本院提出诉讼请求：判令公司支付工资50000元。成功曾口头承诺向阳可获得奖金，单丹丹对此予以证实。
本院认为，向阳与该公司存在劳动关系。任重提交的证据真实有效。
"""


def ents(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("孙磊在成都的华西医院工作。", "孙磊", "PERSON"),
        ("孙磊在成都的华西医院工作。", "成都", "GPE"),
        ("孙磊在成都的华西医院工作。", "华西医院", "ORG"),
        ("长江中下游将有大雨。", "长江", "LOC"),
        ("航班已经在首都国际机场降落。", "首都国际机场", "FAC"),
        ("我最近在读《红楼梦》。", "红楼梦", "WORK_OF_ART"),
        ("苹果发布了iPhone 15。", "iPhone 15", "PRODUCT"),
        ("这支球队闯进了世界杯决赛。", "世界杯", "EVENT"),
        ("公司董事长王建国出席了会议。", "董事长", "TITLE"),
    ],
)
def test_each_learnt_label_is_given(full, text, name, label):
    assert (name, label) in ents(full(text))


def test_the_model_alone_finds_an_address_and_its_parts(full):
    with full.select_pipes(enable="ncner"):
        doc = full("请寄到浙江省杭州市西湖区文三路100号，谢谢。")
    assert ents(doc) == [("浙江省杭州市西湖区文三路100号", "ADDRESS")]
    parts = {(span["text"], span["label"]) for span in doc._.ncner}
    assert {("浙江省", "GPE"), ("杭州市", "GPE"), ("文三路100号", "FAC")} <= parts


def test_each_person_of_a_judgement_is_found_at_every_mention(full):
    doc = full(JUDGEMENT + "双方调解成功。")
    found = [(ent.start_char, ent.end_char) for ent in doc.ents if ent.label_ == "PERSON"]
    assert found == [match.span() for match in re.finditer("向阳|任重|成功|单丹丹", JUDGEMENT)]
