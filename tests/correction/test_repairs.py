import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy import InputError, InputWarning, Record, correct
from ncner_spacy.asr import Name, NameList
from ncner_spacy.asr.correction import chinese
from ncner_spacy.asr.correction.results import replace_spans
from ncner_spacy.asr.correction.tagger_evidence import Question
from ncner_spacy.workflow.span_opinions import ModelJudge

NAMES = [
    *("邓郁松", "单田芳", "曾志伟", "仇晓敏", "刘楠楠", "王小明", "李梓", "周杰伦", "迈克尔·乔丹"),
    *(
        "虹桥机场",
        "北京南站",
        "华西医院",
        "第一人民医院",
        "喜马拉雅",
        "七里香",
        "QQ音乐",
        "宁德时代",
    ),
    *("中国石油化工集团", "Kathryn", "Spotify", "Siobhan Kowalski", "Monro", "McKesson", "AT&T"),
]
REPAIRS = [
    ("研究所副所长邓玉松认为", "研究所副所长邓郁松认为"),
    ("我想听善田方的评书", "我想听单田芳的评书"),
    ("打电话给增志伟", "打电话给曾志伟"),
    ("给邱小敏发条短信", "给仇晓敏发条短信"),
    ("提醒我明天去找牛兰兰", "提醒我明天去找刘楠楠"),
    ("放一首周杰轮的七里箱", "放一首周杰伦的七里香"),
    ("导航去红桥机厂", "导航去虹桥机场"),
    ("打开洗马拉牙", "打开喜马拉雅"),
    ("打开qq因乐", "打开QQ音乐"),
    ("林德时代发布了新电池", "宁德时代发布了新电池"),
    ("中国石油化呃工集团发布公告", "中国石油化工集团发布公告"),
    ("我喜欢麦克尔乔单的球鞋", "我喜欢迈克尔·乔丹的球鞋"),
    ("副所长 邓 玉 松 认为", "副所长 邓郁松 认为"),
    ("<|zh|>😀𠮷副所長鄧玉松認為", "<|zh|>😀𠮷副所長邓郁松認為"),
    ("帮我给Catherine打个电话", "帮我给Kathryn打个电话"),
    ("用spot ify放首歌", "用Spotify放首歌"),
    ("Thanks for joining Monroe's call.", "Thanks for joining Monro's call."),
    ("We compete with Mick Kesson today", "We compete with McKesson today"),
    ("Over to Siobhan Kovalsky.", "Over to Siobhan Kowalski."),
]
RIGHT = [
    *("邓郁松认为", "鄧郁松認為", "迈克尔乔丹来了", "打开qq音乐", "邓 郁 松", "", " \n"),
    *("举个例子来说明", "给王小红打电话", "导航到北京西站", "去第七人民医院"),
    *("中国石油今天涨了", "邓玉，松手", "副所长邓玉\n松认为", "SPOTIFY is up", "Spotify's users"),
    *("tomorrow at ten", "at and t", "two Monros", "spot if I can", "Kathryn and Caroline"),
]


@pytest.fixture(scope="module")
def names():
    return NameList(NAMES)


@pytest.mark.parametrize(("heard", "said"), REPAIRS)
def test_a_misheard_name_is_repaired(names, zh_ncner, heard, said):
    (result,) = correct([heard], names, nlp=zh_ncner)
    assert result.text == said
    assert all(heard[c.start : c.end] == c.heard and c.score >= 0.5 for c in result.corrections)


@pytest.mark.parametrize("tagger", [True, False])
def test_right_text_is_left_alone(names, zh_ncner, tagger):
    results = correct(RIGHT, names, nlp=zh_ncner if tagger else None)
    assert [result.text for result in results] == RIGHT


@pytest.mark.parametrize(
    ("name", "as_word", "as_name"),
    [
        ("李梓", "这些栗子很甜", "记者栗子摄"),
        ("陈静", "他的性格很沉静", "记者沉静报道"),
        ("华为", "一切都化为乌有", "我想买化为手机"),
    ],
)
def test_the_context_tells_a_word_from_a_name(zh_ncner, name, as_word, as_name):
    results = correct([as_word, as_name], [name], nlp=zh_ncner, threshold=0)
    word, named = (max([0, *(c.score for c in result.corrections)]) for result in results)
    assert named > word


def test_a_listed_name_stays_at_any_threshold():
    texts = ["请章伟和张伟发言", "Catherine met Kathryn"]
    results = correct(texts, ["张伟", "章伟", "Catherine", "Kathryn"], nlp=None, threshold=0)
    assert [(r.text, r.ambiguous) for r in results] == [(text, ()) for text in texts]


def test_a_listed_name_may_be_part_of_a_misheard_one(zh_ncner):
    texts = ["副所长邓玉松认为", "副所长邓玉送来了文件"]
    results = correct(texts, ["邓玉", "邓郁松"], nlp=zh_ncner, threshold=0)
    assert [result.text for result in results] == ["副所长邓郁松认为", texts[1]]


def test_names_that_fit_equally_are_both_reported(zh_ncner):
    (result,) = correct(["副所长邓玉松认为"], ["邓郁松", "邓裕松", "邓郁嵩"], nlp=zh_ncner)
    assert (result.text, result.corrections) == ("副所长邓玉松认为", ())
    assert [(t.start, t.end, t.names) for t in result.ambiguous] == [(3, 6, ("邓裕松", "邓郁松"))]


def test_one_name_listed_twice_is_no_tie():
    listed = ["邓郁松", "鄧郁松", Name("邓郁松", "PER", id="a")]
    assert correct([Record("副所长邓玉松", id="a")], listed, nlp=None)[0].text == "副所长邓郁松"


def test_an_alias_is_repaired_to_itself():
    listed = [Name("四川大学华西医院", "ORG", aliases=("华西医院",))]
    wrong, right = correct(["送到了华希医院", "送到了华西医院"], listed, nlp=None)
    assert wrong.text == right.text == "送到了华西医院"
    assert [(c.label, c.alias_of) for c in wrong.corrections] == [("ORG", "四川大学华西医院")]


def test_each_utterance_has_its_own_list():
    listed = [Name("邓郁松", id="a"), Name("邓裕松", id="b"), Name("Kathryn", id="b"), "华西医院"]
    records = [Record("副所长邓玉松和Cathryn在华希医院", id=key) for key in "abc"]
    assert [result.text for result in correct(records, listed, nlp=None)] == [
        "副所长邓郁松和Cathryn在华西医院",
        "副所长邓裕松和Kathryn在华西医院",
        "副所长邓玉松和Cathryn在华西医院",
    ]


def test_ids_that_are_no_transcripts_are_reported():
    with pytest.raises(InputError, match="no transcript has one of those ids"):
        correct([Record("你好", id="a")], [Name("邓郁松", id="b")], nlp=None)
    with pytest.warns(InputWarning, match="such as 'b'"):
        correct([Record("你好", id="a")], [Name("邓郁松", id="b"), "孙磊"], nlp=None)


def test_the_threshold_is_the_least_score(names):
    (score,) = (c.score for c in correct(["给王晓铭写信"], names, nlp=None)[0].corrections)
    runs = (correct(["给王晓铭写信"], names, nlp=None, threshold=t) for t in (score - 1e-4, 1))
    assert [len(results[0].corrections) for results in runs] == [1, 0]


@pytest.mark.parametrize("elsewhere", ["欧阳郁松来了", "副所长欧阳玉松认为"])
def test_a_long_list_costs_less_for_a_name_that_the_input_holds_elsewhere(elsewhere):
    chars = "钱孙李周吴郑冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜"
    names = NameList(["欧阳郁松", *map("".join, itertools.permutations(chars, 3))])

    def score(other):
        results = correct(["请欧洋玉龙发言", other], names, nlp=None, threshold=0.001)
        return max((c.score for c in results[0].corrections if c.name == "欧阳郁松"), default=0)

    assert score(elsewhere) > score("今天天气很好")


def test_batches_and_chunks_change_nothing(names, zh_ncner, monkeypatch):
    monkeypatch.setattr(chinese, "_CHUNK", 37)
    heard, said = zip(*REPAIRS, strict=True)
    *apart, whole = correct([*heard, "\n".join(heard)], names, nlp=zh_ncner)
    assert tuple(result.text for result in apart) == said
    assert whole.text == "\n".join(said)


@given(st.text(st.sampled_from("邓玉郁松单善田方一1七 \n\0·，a'sQ😀\ud800<>é"), max_size=25))
def test_the_corrections_give_the_text(names, text):
    (result,) = correct([text], names, nlp=None, threshold=0)
    edits = [(c.start, c.end, c.name) for c in result.corrections]
    assert replace_spans(text, edits) == result.text
    assert result.text.count("邓郁松") >= text.count("邓郁松")
    assert result.text.count("\n") == text.count("\n")


def test_the_context_heads_opinion_does_not_depend_on_the_span(zh_ncner):
    questions = [Question(f"请{span}同志发言", 1, 1 + len(span)) for span in ("孙磊", "的了吗")]
    name, other = ModelJudge(zh_ncner)(questions)
    assert name.context == pytest.approx(other.context, abs=1e-4)
    assert name.combined > 0.5 > other.name


@pytest.mark.parametrize(
    ("transcripts", "listed", "options", "message"),
    [
        ("你好", ["孙磊"], {}, "is a list of texts"),
        (["你好"], "names.txt", {}, "NameList.from_file"),
        ([3], ["孙磊"], {}, "neither a text nor a record"),
        (["你好"], [], {}, "there are no names"),
        (["你好"], ["王", "123"], {}, "two Chinese characters"),
        (["你好"], ["孙" * 101], {}, "100 characters"),
        (["你好"], [Name("孙磊", aliases="小孙")], {}, "tuple of aliases"),
        (["你好"], ["孙磊"], {"threshold": float("nan")}, "from 0 to 1"),
        (["你好"], ["孙磊"], {"nlp": "blank:zh"}, "no ncner component"),
    ],
)
def test_bad_arguments_name_the_cause(transcripts, listed, options, message):
    with pytest.raises(InputError, match=message):
        correct(transcripts, listed, **options)
