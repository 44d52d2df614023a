"""What `redact` masks in a text, and with what."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy import Entity, InputError, InputWarning, Record, redact
from ncner_spacy.corpus import read_corpus
from ncner_spacy.rules.plain_text import ScoredSpan
from ncner_spacy.workflow.redaction import evidence
from ncner_spacy.workflow.redaction.union import united
from scripts import redaction_rates

TEXT = "孙磊打13812345678找王芳，王芳回138-1234-5678，孙磊在蓝山公司。"


@pytest.mark.parametrize(
    ("mask", "expected"),
    [
        (
            "pseudonym",
            "[PERSON_1]打[PHONE_1]找[PERSON_2]，[PERSON_2]回[PHONE_1]，[PERSON_1]在蓝山公司。",
        ),
        ("label", "[PERSON]打[PHONE]找[PERSON]，[PERSON]回[PHONE]，[PERSON]在蓝山公司。"),
        ("stars", "**打***********找**，**回*************，**在蓝山公司。"),
    ],
)
def test_the_three_masks(listed, mask, expected):
    result = redact(TEXT, listed, mask=mask)
    assert result.text == expected
    assert [TEXT[span.start : span.end] for span in result.spans] == [s.text for s in result.spans]
    assert redact(result.text, listed, mask=mask).text == expected


def test_a_second_run_gives_no_number_twice(listed):
    assert redact("[PERSON_1]和孙磊", listed).text == "[PERSON_1]和[PERSON_2]"


@pytest.mark.parametrize(
    "marked",
    [
        "收件人：<周全> <15900001111> <深圳南山科苑路15号B栋1201>",
        "收貨人改成<白雪>",
        "我叫<黄河>，<黄河>就是我的名字",
        "姓名：<阿依古丽·买买提> 性别：女",
        "联系人:<Tom Lee>,<tom@example.com>",
        "<方圆>，<18857120093>",
        "被告<关心>未到庭，证人<汪某甲>、<米兰>到庭。",
        "房屋归<华丽>所有",
        "请问是<高>先生吗？免贵姓<邬>。<王>总不在",
        "<老迟>说不来了",
        "2026-03-02 09:14:05 <霍然>\n早",
        "人民陪审员　<井泉>　人民陪审员　<文　静>\n书　记　员　　<安　然>",
        "我叫<陈思齐>，叫我<思齐>就好",
        "住址：<幸福里小区>",
        "住所地<曲靖市麒麟区南宁西路169号>。",
        "地址是<临园路东段54号附3号>，电话<0816-2345678>",
        "在<万科金域蓝湾3期6栋2704>门口",
        "租户反映<国际新城T5-1809>马桶堵塞",
        "请到<解放路与文化路交叉口向东200米鑫苑小区2号楼>维修",
        "<幸福里2栋>楼道灯坏了",
        "帮<周全>订票，报名的有<江南>、<孙磊>",
        "客服：高兴为您服务\n用户：那个查下我的订单",
        "联系人：无，地址：同上，收货地址填错了",
        "被告于本判决生效后支付原告货款86500元，被告应承担责任。",
        "实习律师对于先生的说法，48小时内答复",
        "服务器地址：192.168.1.10，订单号20260314887201",
    ],
)
def test_what_the_wording_alone_gives_away(listed, marked):
    text = marked.replace("<", "").replace(">", "")
    spans = redact(text, listed).spans
    for span in reversed(spans):
        text = f"{text[: span.start]}<{span.text}>{text[span.end :]}"
    assert text == marked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("是高先生吗？我叫高峰", "是[PERSON_1]先生吗？我叫[PERSON_1]"),
        ("是高先生吗？我叫高峰，他叫高远", "是[PERSON_1]先生吗？我叫[PERSON_2]，他叫[PERSON_3]"),
        ("书记员　安　然\n安然已签字", "书记员　[PERSON_1]\n[PERSON_1]已签字"),
        ("我叫張偉，张伟的伟", "我叫[PERSON_1]，[PERSON_1]的伟"),
        ("姓名：Amy，dreamy AMY", "姓名：[PERSON_1]，dreamy [PERSON_1]"),
    ],
)
def test_one_person_has_one_pseudonym(listed, text, expected):
    assert redact(text, listed).text == expected


def test_labels_lists_and_thresholds(listed):
    assert redact(TEXT, listed, labels=["per", "org"], mask="label").text.count("[") == 5
    result = redact(TEXT, listed, labels="PHONE", force={"PER": ["蓝山"]}, forbid=["13812345678"])
    assert [span.text for span in result.spans] == ["138-1234-5678", "蓝山"]
    result = redact("房屋归华丽所有", listed, threshold={"PERSON": 0.5})
    assert (result.spans, [span.text for span in result.near_misses]) == ((), ["华丽"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": ["CITY"]}, "no label 'CITY' .* ORG, "),
        ({"labels": []}, "No label"),
        ({"mask": "hash"}, "no mask"),
        ({"threshold": 2}, "from 0 to 1"),
        ({"threshold": {"ORG": 0.5}}, "not among the labels"),
        ({"force": {"PERSON": ["甲"]}, "forbid": ["甲"]}, "both forced and forbidden"),
    ],
)
def test_a_bad_setting_is_named(listed, options, message):
    with pytest.raises(InputError, match=message):
        redact(TEXT, listed, **options)


def test_several_texts_and_docs(listed):
    doc = listed.make_doc("山山到了")
    doc.set_ents([doc.char_span(0, 2, "PER")])
    results = redact(iter(["", doc, "王芳"]), listed)
    assert [result.text for result in results] == ["", "[PERSON_1]到了", "[PERSON_1]"]
    with pytest.raises(InputError, match="not None"):
        redact([None], listed)


def test_a_pipeline_without_people_is_pointed_out():
    with pytest.warns(InputWarning, match="finds no people"):
        assert redact("电话13812345678", spacy.blank("zh")).text == "电话[PHONE_1]"


def test_the_component_is_read_with_its_lists_and_left_as_it_was(load_tiny):
    nlp = load_tiny(threshold=1.0, force={"PER": ["天气"]}, forbid=["王芳"])
    texts = ["孙磊在成都的华西医院工作。", "记者王芳昨天到了上海。", "天气"]
    found = [[span.text for span in result.spans] for result in redact(texts, nlp)]
    assert "孙磊" in found[0] and "王芳" not in found[1] and found[2] == ["天气"]
    assert nlp.get_pipe("ncner").threshold == 1.0


def test_the_full_pipeline(full):
    text = "孙磊在华西医院工作。请寄到浙江省杭州市西湖区文三路100号3栋2单元501室，电话13812345678。"
    assert redact(text, full).text == "[PERSON_1]在华西医院工作。请寄到[ADDRESS_1]，电话[PHONE_1]。"


def test_nothing_leaks_where_a_long_text_is_cut(listed, monkeypatch):
    monkeypatch.setattr(evidence, "_PIECE", 50)
    monkeypatch.setattr(evidence, "_OVERLAP", 20)
    assert redact("孙磊打了13812345678" * 40, listed, mask="stars").text == "**打了***********" * 40


def test_overlapping_spans_are_masked_whole():
    spans = [
        (1, 3, "PERSON", 0.9),
        (0, 3, "PERSON", 0.1),
        (2, 4, "PERSON", 0.1),
        (3, 5, "PERSON", 0.8),
    ]
    found = united("单丹丹孙磊", map(ScoredSpan._make, spans))
    assert [(stretch.start, stretch.end) for stretch in found] == [(0, 3), (3, 5)]


@given(
    st.lists(
        st.tuples(
            st.integers(0, 19),
            st.integers(1, 8),
            st.sampled_from(["PERSON", "ADDRESS", "PHONE"]),
            st.floats(0, 1),
        )
    )
)
def test_the_union_covers_each_character_once_and_no_line_break(drawn):
    text = "一二三四五六七八九\n" * 3
    spans = [ScoredSpan(start, start + size, *rest) for start, size, *rest in drawn]
    covered = [at for stretch in united(text, spans) for at in range(stretch.start, stretch.end)]
    wanted = {at for span in spans for at in range(span.start, span.end) if text[at] != "\n"}
    assert covered == sorted(wanted)


@given(
    st.lists(
        st.sampled_from(
            [*'孙磊高我叫的某号楼路市 1-\n，：[]*"😀', "地址", "收件人", "13812345678", "先生"]
        )
    )
)
def test_only_the_spans_change(listed, parts):
    text = "".join(parts)
    result = redact(text, listed, mask="stars")
    masked = {at for span in result.spans for at in range(span.start, span.end)}
    assert result.text == "".join("*" if at in masked else char for at, char in enumerate(text))


def test_half_a_name_counts_as_a_leak(listed):
    record = Record("孙磊磊见王芳", (Entity(0, 3, "PERSON"),))
    rates = redaction_rates.measure([record], [redact(record.text, listed)])
    assert (rates.leaked["PERSON"], rates.others_masked, rates.others) == (1, 2, 3)


def test_the_two_sets_share_no_text():
    dev, test = (
        {record.text for record in read_corpus(redaction_rates.FOLDER / f"{name}.jsonl")}
        for name in ("dev", "test")
    )
    assert (len(dev), len(test), dev & test) == (150, 200, set())
