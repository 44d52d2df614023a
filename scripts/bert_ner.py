"""dslim/bert-base-NER, a cased BERT trained on CoNLL-2003, as a spaCy pipeline."""

from collections.abc import Iterable, Iterator, Sequence

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch
from transformers import AutoModelForTokenClassification, AutoTokenizer

MODEL = "dslim/bert-base-NER"
BATCH_WORDS = 768
SORTED_DOCS = 20_000

Sentence = tuple[str, ...]


class BertTagger:
    """Sets `doc.ents`. A word takes the tag of its first word piece, as in the model's training."""

    def __init__(self, model: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(model)
        self.model = AutoModelForTokenClassification.from_pretrained(model).eval()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        for chunk in minibatch(docs, SORTED_DOCS):
            sentences = [tuple(token.text for token in doc) for doc in chunk]
            tags = self.tag(sentences)
            for doc, sentence in zip(chunk, sentences, strict=True):
                doc.ents = [Span(doc, *span) for span in spans_of(tags.get(sentence, []))]
                yield doc

    def tag(self, sentences: Iterable[Sentence]) -> dict[Sentence, list[str]]:
        """Tag each distinct sentence once, in batches of like length."""
        waiting = sorted(set(sentences) - {()}, key=lambda words: (len(words), words))
        tags: dict[Sentence, list[str]] = {}
        while waiting:
            size = max(1, BATCH_WORDS // (len(waiting[-1]) + 2))
            batch, waiting = waiting[-size:], waiting[:-size]
            tags.update(zip(batch, self._tag_batch(batch), strict=True))
        return tags

    def _tag_batch(self, batch: Sequence[Sentence]) -> Iterator[list[str]]:
        inputs = self.tokenizer(
            [list(words) for words in batch],
            is_split_into_words=True,
            padding=True,
            return_tensors="pt",
        )
        bf16 = torch.cpu._is_avx512_bf16_supported()
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=bf16):
            best = self.model(**inputs).logits.argmax(-1).tolist()
        for row, words in enumerate(batch):
            pieces = (inputs.word_to_tokens(row, index) for index in range(len(words)))
            yield [self.model.config.id2label[best[row][p.start]] if p else "O" for p in pieces]


def spans_of(tags: Sequence[str]) -> list[tuple[int, int, str]]:
    """Read IOB tags. An I- tag that continues nothing starts an entity."""
    spans: list[tuple[int, int, str]] = []
    for index, tag in enumerate(tags):
        prefix, _, label = tag.partition("-")
        if prefix == "I" and spans and spans[-1][1:] == (index, label):
            spans[-1] = (spans[-1][0], index + 1, label)
        elif label:
            spans.append((index, index + 1, label))
    return spans


@Language.factory("bert_ner", default_config={"model": MODEL})
def make_bert_tagger(nlp: Language, name: str, model: str) -> BertTagger:
    return BertTagger(model)


def bert_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("bert_ner")
    return nlp
