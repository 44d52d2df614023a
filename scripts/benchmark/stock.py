"""Stock spaCy's `transformer` and `ner`, as `spacy init config` sets them up."""

from collections.abc import Sequence

import spacy
from spacy.language import Language
from spacy.training import Example

BERT = "google-bert/bert-base-chinese"


def stock_pipeline(examples: Sequence[Example] = ()) -> Language:
    """Its head is untrained, which changes its F1 but not its speed."""
    nlp = spacy.blank("zh")
    spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 128, "stride": 96}
    nlp.add_pipe("transformer", config={"model": {"name": BERT, "get_spans": spans}})
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    nlp.add_pipe("ner", config={"model": {"use_upper": False, "tok2vec": listener}})
    nlp.initialize((lambda: examples) if examples else None)
    nlp.batch_size = 128
    return nlp
