"""The numbers are invented."""

import pytest

from ncner_spacy.rules.identifiers import IDENTIFIER_LABELS

ID, BAD_ID = "11010519491231002X", "110105194912310021"
CARD, BAD_CARD = "6222020200112233446", "6222020200112233447"

FORMS = {
    "PHONE": [
        "13812345678",
        "138 1234 5678",
        "138-1234-5678",
        "138.1234.5678",
        "1 3 8 1 2 3 4 5 6 7 8",
        "１３８１２３４５６７８",
        "１３８\u3000１２３４－５６７８",
        "138\u200b1234\u200b5678",
        "+86 138 1234 5678",
        "(+86)13812345678",
        "0086-13812345678",
        "138****5678",
        "幺三八一二三四五六七八",
        "一三八，一二三四，五六七一",
        "138一二三四5678",
        "010-62345678",
        "（0571）8765 4321",
        "0755-23456789转801",
        "零五七幺八七六五四三二一",
        "400-820-8820",
        "+1 415 555 0132",
        "0912-345-678",
    ],
    "ID_NUMBER": [
        ID,
        ID.lower(),
        BAD_ID,
        "110105 19491231 002X",
        "110105 1949 1231 002 X",
        "110105-19491231-002X",
        "１１０１０５１９４９１２３１００２Ｘ",
        "幺幺零幺零五一九四九一二三一零零二叉",
        "110105********002X",
    ],
    "BANK_CARD": [CARD, "6222 0202 0011 2233 446", "4111-1111-1111-1111", "6222 **** **** 3446"],
    "EMAIL": [
        "sun.lei+1@mail.example.com.cn",
        "13812345678@qq.com",
        "ｓｕｎ＠ｅｘａｍｐｌｅ．ｃｏｍ",
        "sunlei艾特一六三点com",
        "sun @ example.com",
    ],
    "URL": [
        "https://example.com/a_b?id=13812345678&x=1#top",
        "http://192.0.2.1:8080/",
        "WWW.Example.cn",
        "example.com/Ab3",
        "ｈｔｔｐｓ：／／ｅｘａｍｐｌｅ．ｃｏｍ／？ａ＝１",
        "三w点example点com",
    ],
    "PLATE": [
        "京A12345",
        "粤B·D12345",
        "浙A 1B2C3",
        "沪Ａ－１２３４５",
        "苏E1234挂",
        "川a幺二三四五",
        "粵B123**",
    ],
}


@pytest.fixture
def find(by_rule):
    return lambda text, threshold=0.5: by_rule(text, threshold, IDENTIFIER_LABELS)


@pytest.mark.parametrize(("label", "form"), [(k, form) for k in FORMS for form in FORMS[k]])
@pytest.mark.parametrize("frame", ["{}", "记一下{}一会儿要用", "好的：{}。", "（{}）"])
def test_each_form_is_found_whole(find, label, form, frame):
    assert [span[:2] for span in find(frame.format(form))] == [(form, label)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("座机是62345678", [("62345678", "PHONE")]),
        ("电话：62345678、62345679", [("62345678", "PHONE"), ("62345679", "PHONE")]),
        ("手机号1381234567", [("1381234567", "PHONE")]),
        ("13812345678 15900001111", [("13812345678", "PHONE"), ("15900001111", "PHONE")]),
        ("电话 501 13812345678", [("13812345678", "PHONE")]),
        ("vx13812345678", [("13812345678", "PHONE")]),
        (f"13812345678 {ID}", [("13812345678", "PHONE"), (ID, "ID_NUMBER")]),
        ("身份证编号110105491231002", [("110105491231002", "ID_NUMBER")]),
        ("身份证号是12345678901234567", [("12345678901234567", "ID_NUMBER")]),
        ("护照号E12345678", [("E12345678", "ID_NUMBER")]),
        (f"农行{BAD_CARD}", [(BAD_CARD, "BANK_CARD")]),
        (f"孙磊的{BAD_CARD}账户", [(BAD_CARD, "BANK_CARD")]),
        (f"{BAD_CARD}是我的卡号", [(BAD_CARD, "BANK_CARD")]),
        ("账号：1234 5678 9012 3456", [("1234 5678 9012 3456", "BANK_CARD")]),
        ("See https://example.com/a. Then", [("https://example.com/a", "URL")]),
    ],
)
def test_the_words_around_a_number_name_it(find, text, expected):
    assert [span[:2] for span in find(text)] == expected


@pytest.mark.parametrize(("cue", "good", "bad"), [("身份证", ID, BAD_ID), ("卡号", CARD, BAD_CARD)])
def test_a_failed_checksum_lowers_the_score(find, cue, good, bad):
    [(*_, sure)], [(*_, named)], [(*_, alone)] = find(cue + good), find(cue + bad), find(bad, 0.1)
    assert sure > named > alone
    assert named >= 0.5


@pytest.mark.parametrize(
    "text",
    [
        "订单号4111111111111111",
        "快递SF1234567890123",
        "营收13812345678元",
        "共13,812,345,678股",
        "比例0.13812345678",
        "电话2023-10-12打过",
        "手机12999元",
        "银行卡余额1234567",
        "13 25 36 47 589",
        "（2024）京0108民初12345号",
        "全新iPhone 15",
        "一二三四五六七八九十",
        "升级到3.11.2，见readme.txt",
    ],
)
def test_other_numbers_are_no_identifiers(find, text):
    assert find(text) == []


@pytest.mark.parametrize("unit", ["1", "1 ", "一", "a", "a.", "a@", "电话1-", "www.", "京A", "1栋"])
def test_a_long_repetition_is_read_to_its_end(by_rule, unit):
    assert by_rule(unit * 1000 + "。 13812345678")[-1][:2] == ("13812345678", "PHONE")
