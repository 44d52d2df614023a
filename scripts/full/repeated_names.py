"""Measure `consistent` on names that are also ordinary words, and refit its weights.

Each word is put in the place of people whom the pipeline surely finds in news. Its own
occurrences in that news are taken as no names, though a few of them are.
"""

import random
import re
from typing import Any, NamedTuple

import numpy
from spacy.language import Language

from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.pipeline.repeated_names import log_odds, same_name
from ncner_spacy.report.table import format_table, percent

from ..running import run
from .sources import NEWS, source_text

WORDS = (
    "成功 高峰 白雪 向阳 安然 文静 周全 任重 高远 方向 黎明 江山 田野 温和 平安 高兴 胜利 健康 "
    "文明 方便 安全 高明 和平 安静 常识 时光 高原 海洋 光明 万里 方圆 建设 国庆 宁静 严肃 陈列 "
    "程中 于海 张力 何方 叶子 江水 向东 方可 高强 安中"
)


class Mention(NamedTuple):
    text: str
    start: int
    is_name: bool


def mentions(nlp: Language, split: str) -> list[Mention]:
    rng, words = random.Random(0), WORDS.split()
    sentences = re.findall("[^。\n]+。", source_text(NEWS[split]))
    sentences = list(dict.fromkeys(text for text in sentences if 8 < len(text) < 60))
    rng.shuffle(sentences)
    found = [
        Mention(doc.text[: span["start"]] + word + doc.text[span["end"] :], span["start"], True)
        for doc in nlp.pipe(sentences[:3000])
        for span in doc._.ncner
        if span["label"] == "PERSON" and span["score"] > 0.9 and len(span["text"]) > 1
        for word in rng.sample(words, 2)
    ]
    for word in words:
        found += [Mention(text, text.index(word), False) for text in sentences if word in text][:25]
    return found


def heads(nlp: Language, cases: list[Mention]) -> numpy.ndarray:
    """(cases, 2): what the context head and the combined one give PERSON."""
    pipe: Any = nlp.get_pipe("ncner")
    asked = {
        passage: [(case.start - passage.offset, case.start - passage.offset + 2)]
        for index, case in enumerate(cases)
        for passage in pipe.cut(pipe.units_of(nlp.make_doc(case.text)), index)
        if 0 <= case.start - passage.offset < len(passage.units)
    }
    result = numpy.zeros((len(cases), 2))
    for group, chances in pipe.predictor([]).predict(list(asked), asked):
        spans = [chances.of_row(row).start for row in range(len(group.passages))]
        shares = numpy.stack([chances.context[spans], chances.combined[spans]], 1)
        rows = [passage.doc for passage in group.passages]
        result[rows] = shares[..., pipe.labels.index("PERSON") + 1]
    return result


def fit(shares: numpy.ndarray, is_name: numpy.ndarray) -> numpy.ndarray:
    """Logistic regression by Newton's method, with the two classes weighted alike."""
    features = numpy.c_[numpy.vectorize(log_odds)(shares), numpy.ones(len(shares))]
    weights, size = numpy.zeros(3), numpy.where(is_name, 1 / is_name.mean(), 1 / (~is_name).mean())
    for _ in range(25):
        chance = 1 / (1 + numpy.exp(-features @ weights))
        curvature = (features.T * size * chance * (1 - chance)) @ features
        weights += numpy.linalg.solve(curvature, features.T @ (size * (is_name - chance)))
    return weights


def main(model: str = "zh_ncner_full", split: str = "test") -> None:
    """With --split dev, it also prints the weights that fit MODEL best."""
    nlp = load_pipeline(model, {"components": {"ncner": {"consistent": False}}})
    cases = mentions(nlp, split)
    is_name, shares = numpy.array([case.is_name for case in cases]), heads(nlp, cases)
    alone = numpy.array(
        [
            (case.start, case.start + 2, "PERSON")
            in {(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents}
            for case, doc in zip(cases, nlp.pipe(case.text for case in cases), strict=True)
        ]
    )
    vouched = alone | [same_name(context, combined, 2) >= 0.5 for context, combined in shares]
    rows = [
        [name, str(kind.sum()), percent(alone[kind].mean()), percent(vouched[kind].mean())]
        for name, kind in (("A person", is_name), ("An ordinary word", ~is_name))
    ]
    print(format_table(["Marked as PERSON", "Mentions", "Alone", "After a sure one"], rows))
    if split == "dev":
        print("Context, combined, bias:", fit(shares[~alone], is_name[~alone]).round(2))


if __name__ == "__main__":
    run(main)
