import pytest

from ncner_spacy.asr.normalisation.normaliser import Normaliser


@pytest.mark.parametrize(
    "text, spoken",
    [
        ("1,500", "one thousand five hundred"),
        ("1500", "one thousand five hundred"),
        ("fifteen hundred", "one thousand five hundred"),
        ("two thousand and nineteen", "twenty nineteen"),
        ("2019 and 2005", "twenty nineteen and two thousand five"),
        ("42,015", "forty two thousand fifteen"),
        ("105", "one hundred five"),
        ("one hundred and five", "one hundred five"),
        ("$1.5 million", "one point five million dollars"),
        ("$2.50", "two dollars and fifty cents"),
        ("€1", "one euro"),
        ("the 1990s", "the nineteen nineties"),
        ("21st at 10:30", "twenty first at ten thirty"),
        ("3/4 of it, 24/7", "three quarters of it twenty four seven"),
        ("Q3, 5G and COVID-19", "q three five g and covid nineteen"),
        ("down -.5 %", "down minus point five percent"),
        ("007", "zero zero seven"),
        ("U.S. Q&A", "us q and a"),
        ("Don’t <inaudible> [BLANK_AUDIO] 'go'", "don't go"),
        ("cafe\u0301 ＡＢＣ", "cafe abc"),
    ],
)
def test_english(text, spoken):
    assert " ".join(Normaliser("en")(text).units) == spoken


@pytest.mark.parametrize(
    "text, spoken",
    [
        ("1,500元", "一千五百元"),
        ("2020年3月5日", "二零二零年三月五日"),
        ("二〇二〇 年", "二零二零年"),
        ("涨了１５％", "涨了百分之十五"),
        ("$30万", "三十万美元"),
        ("2个，两个", "二个二个"),
        ("幺三八", "一三八"),
        ("3-5个", "三到五个"),
        ("李谷一在四川", "李谷一在四川"),
        ("<|zh|>[音乐]臺灣。", "台湾"),
    ],
)
def test_chinese(text, spoken):
    assert "".join(Normaliser("zh")(text).units) == spoken


def test_every_word_of_a_number_carries_the_numbers_span():
    assert list(zip(*Normaliser("zh")("<|zh|>共35个"), strict=True)) == [
        ("共", 6, 7),
        ("三", 7, 9),
        ("十", 7, 9),
        ("五", 7, 9),
        ("个", 9, 10),
    ]


def test_raw_only_folds_width_and_case():
    units = Normaliser("zh", raw=True)("劉用ｉPhone，15% <unk>").units
    assert list(units) == ["劉", "用", "iphone,15%", "<unk>"]
