"""A few sentences, and models small enough to learn them in seconds."""

import re

import spacy
from spacy.training import Example
from spacy.util import fix_random_seed, registry

from ncner_spacy import Entity, Record
from ncner_spacy.corpus import to_docs
from ncner_spacy.learning.augmentation import STRATEGIES

NO_AUGMENTATION = dict.fromkeys(STRATEGIES, 0.0)


def marked(text):
    """`[孙磊 PER]到了` as a Record."""
    plain, spans = "", []
    for name, label, other in re.findall(r"\[([^\]]+) (\w+)\]|([^\[]+)", text):
        if name:
            spans.append(Entity(len(plain), len(plain) + len(name), label))
        plain += name + other
    return Record(plain, tuple(spans))


CHINESE = [
    marked(text)
    for text in [
        "[孙磊 PER]在[成都 LOC]的[华西医院 ORG]工作。",
        "记者[王芳 PER]昨天到了[上海 LOC]。",
        "[欧阳明 PER]离开了[蓝山公司 ORG]。",
        "今天天气很好，我们一起出去走走。",
        "他从[上海 LOC]飞到[成都 LOC]，见了[孙磊 PER]。",
        "[蓝山公司 ORG]的[王芳 PER]说很好。",
    ]
]
ENGLISH = [
    marked(text)
    for text in [
        "[Ada Byron PER] moved to [New York LOC] last year.",
        "We met [Tom PER], who works in [Paris LOC].",
        "Nothing happened here.",
    ]
]
CHAR_ENCODER = {
    "@architectures": "ncner.CharEncoder.v1",
    "width": 32,
    "embed_width": 32,
    "bigram_rows": 256,
    "bigram_width": 8,
    "depth": 2,
    "lstm_width": 0,
}
SPACY_CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "pretrained_vectors": None,
    "width": 32,
    "depth": 1,
    "embed_size": 500,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
}


def bert_encoder(folder):
    return {
        "@architectures": "spacy-transformers.Tok2VecTransformer.v3",
        "name": str(folder),
        "get_spans": {
            "@span_getters": "spacy-transformers.strided_spans.v1",
            "window": 128,
            "stride": 96,
        },
        "tokenizer_config": {"use_fast": True},
        "pooling": {"@layers": "reduce_mean.v1"},
    }


def component_config(encoder=CHAR_ENCODER, model=(), **settings):
    sizes = {"width": 32, "finder_width": 32, "embed_width": 16, "lstm_width": 16, **dict(model)}
    model = {"@architectures": "ncner.NameContext.v1", "tok2vec": dict(encoder), **sizes}
    return {"model": model, "precision": "fp32", "theta": 16, **settings}


def blank(lang="zh"):
    tokenizer = {"tokenizer": {"@tokenizers": "ncner.CharTokenizer.v1"}} if lang == "zh" else {}
    return spacy.blank(lang, config={"nlp": tokenizer})


def examples_for(nlp, records):
    return [Example(nlp.make_doc(doc.text), doc) for doc in to_docs(records, nlp)]


def optimizer(**settings):
    return registry.optimizers.get("ncner.AdamW.v1")(**{"learn_rate": 0.01, **settings})


def fit(nlp, records, steps=0):
    fix_random_seed(0)
    examples = examples_for(nlp, records)
    nlp.initialize(lambda: examples)
    sgd = optimizer(encoder_rate=0.003, steps=steps)
    for _ in range(steps):
        nlp.update(examples, sgd=sgd)
        sgd.step_schedules()
    return nlp


def trained(records=CHINESE, steps=0, lang="zh", **settings):
    nlp = blank(lang)
    nlp.add_pipe("ncner", config=component_config(**settings))
    return fit(nlp, records, steps)


def found(doc):
    return [Entity(span["start"], span["end"], span["label"]) for span in doc._.ncner]


def learnt(nlp, records):
    return [found(nlp(r.text)) for r in records] == [list(r.spans) for r in records]


def count_calls(patch, owner, method):
    """A list that grows with each call of the method, to show which route has run."""
    calls, real = [], getattr(owner, method)
    patch.setattr(owner, method, lambda *a, **k: calls.append(1) or real(*a, **k))
    return calls
