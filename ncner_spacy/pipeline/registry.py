"""Every name that spaCy finds through our entry points.

Each new Language imports this module, so the functions import what they build only when called.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from ..core.extension import DEFAULT_KEY, register_extension
from ..core.pytorch import has_pytorch, require_pytorch

register_extension()

DEFAULT_AUGMENT = {
    "boundary_movement": 0.04,
    "mention_replacement": 0.14,
    "random_replacement": 0.04,
    "mention_insertion": 0.04,
    "random_insertion": 0.04,
}
DEFAULT_MODEL = {
    "@architectures": "ncner.NameContext.v1",
    "tok2vec": {
        "@architectures": "spacy-transformers.Tok2VecTransformer.v3",
        "name": "google-bert/bert-base-chinese",
        "get_spans": {
            "@span_getters": "spacy-transformers.strided_spans.v1",
            "window": 510,
            "stride": 384,
        },
        "tokenizer_config": {"use_fast": True},
        "transformer_config": {},
        "pooling": {"@layers": "reduce_mean.v1"},
        "grad_factor": 1.0,
    },
}


@Language.factory(
    "ncner",
    assigns=["doc.ents", "doc.spans", "doc._.ncner", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": DEFAULT_MODEL,
        "spans_key": DEFAULT_KEY,
        "unit": "char",
        # spacy.load can put a number or labels over a section, but only a number over a number.
        "threshold": {},
        "alignment": "expand",
        "existing": "keep",
        "nested": False,
        "label_map": {},
        "consistent": False,
        "force": {},
        "forbid": [],
        "max_width": None,
        "delimiters": None,
        "theta": 64,
        "theta_per_unit": 0.5,
        "finder_floor": 0.01,
        "window": 256,
        "precision": "auto",
        "head_weight": 0.3,
        "augment": DEFAULT_AUGMENT,
        "scorer": {"@scorers": "ncner.scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ncner(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    unit: str,
    threshold: float | dict[str, float],
    alignment: str,
    existing: str,
    nested: bool | list[str],
    force: dict[str, list[str]],
    forbid: list[str],
    max_width: int | None,
    delimiters: str | None,
    theta: int,
    theta_per_unit: float,
    finder_floor: float,
    window: int,
    precision: str,
    head_weight: float,
    augment: dict[str, float],
    scorer: Callable | None,
    label_map: dict[str, str],
    consistent: bool,
) -> Any:
    """The factory `ncner`: an untrained component. docs/component.md has the settings."""
    given = locals()
    from ..learning.augmentation import Augmenter
    from .component import NameContextRecognizer
    from .saved_settings import ConfiguredSettings
    from .settings import Settings

    return NameContextRecognizer(
        nlp.vocab,
        model,
        name,
        settings=Settings(**{field: given[field] for field in Settings.__dataclass_fields__}),
        configured=ConfiguredSettings(threshold, force, forbid),
        augmenter=Augmenter(augment),
        scorer=scorer,
    )


@Language.factory(
    "ncner_rules",
    assigns=["doc.ents", "doc.spans", "doc._.ncner", "token.ent_iob", "token.ent_type"],
    default_config={
        "labels": None,
        "threshold": {},
        "label_map": {},
        "alignment": "expand",
        "spans_key": DEFAULT_KEY,
    },
)
def make_rules(
    nlp: Language,
    name: str,
    labels: list[str] | None,
    threshold: float | dict[str, float],
    label_map: dict[str, str],
    alignment: str,
    spans_key: str,
) -> Any:
    """The factory `ncner_rules`. docs/full.md has the settings."""
    from .rule_components import RuleRecognizer

    register_extension(spans_key)
    return RuleRecognizer(
        labels=labels,
        threshold=threshold,
        label_map=label_map,
        alignment=alignment,
        spans_key=spans_key,
    )


@Language.factory("ncner_sentences", assigns=["doc.sents", "token.is_sent_start"])
def make_sentences(nlp: Language, name: str) -> Callable:
    """The factory `ncner_sentences`: a component that sets `doc.sents` by punctuation."""
    from .rule_components import mark_sentences

    return mark_sentences


@registry.architectures("ncner.NameContext.v1")
def name_context(
    tok2vec: Model,
    width: int = 256,
    finder_width: int = 64,
    embed_width: int = 128,
    lstm_width: int = 128,
    context: bool = True,
    frozen_layers: int = 0,
) -> Model:
    """The NC model around the encoder `tok2vec`. docs/component.md has the sizes."""
    if not has_pytorch():
        from .light_layers import light_name_context

        return light_name_context(tok2vec)
    from .name_context import build_name_context

    return build_name_context(
        tok2vec,
        width=width,
        finder_width=finder_width,
        embed_width=embed_width,
        lstm_width=lstm_width,
        context=context,
        frozen_layers=frozen_layers,
    )


@registry.architectures("ncner.CharEncoder.v1")
def char_encoder(
    width: int = 128,
    embed_width: int = 64,
    bigram_rows: int = 32768,
    bigram_width: int = 32,
    depth: int = 3,
    lstm_width: int = 96,
    embeddings: str | None = None,
    lexicon: str | None = None,
) -> Model:
    """A small `tok2vec` layer over characters. docs/component.md has the sizes."""
    if not has_pytorch():
        from .light_layers import light_char_encoder

        return light_char_encoder()
    from .encoders.char_layer import build_char_encoder

    return build_char_encoder(
        width=width,
        embed_width=embed_width,
        bigram_rows=bigram_rows,
        bigram_width=bigram_width,
        depth=depth,
        lstm_width=lstm_width,
        embeddings=embeddings,
        lexicon=lexicon,
    )


@registry.architectures("ncner.OnnxEncoder.v1")
def onnx_encoder() -> Model:
    """The encoder of an int8 export."""
    require_pytorch("A pipeline on BERT")
    from .encoders.onnx_layer import build_onnx_encoder

    return build_onnx_encoder()


@registry.tokenizers("ncner.CharTokenizer.v1")
def char_tokenizer() -> Callable:
    """A function that gives a pipeline a tokeniser of one token a character."""
    from .tokenizer import make_char_tokenizer

    return make_char_tokenizer


@registry.scorers("ncner.scorer.v1")
def scorer() -> Callable:
    from .entity_scorer import score_entities

    return score_entities


@registry.optimizers("ncner.AdamW.v1")
def adamw(
    learn_rate: float = 1e-3,
    encoder_rate: float = 5e-5,
    steps: int | str = 0,
    start: int = 0,
    warmup: float = 0.06,
    weight_decay: float = 0.01,
    grad_clip: float = 1.0,
    use_averages: bool = False,
) -> Any:
    """A Thinc optimiser with a second rate for pretrained weights. See docs/training.md."""
    require_pytorch("Training")
    from ..learning.optimizer import TwoRateOptimizer, warm_up_and_decay

    # Outside `spacy train`, spaCy passes "${steps}" unresolved, and there is no run to plan for.
    steps = 0 if isinstance(steps, str) else steps
    return TwoRateOptimizer(
        warm_up_and_decay(learn_rate, warmup=warmup, steps=steps, start=start),
        encoder_share=encoder_rate / learn_rate,
        L2=weight_decay,
        grad_clip=grad_clip,
        use_averages=use_averages,
    )


@registry.batchers("ncner.length_batches.v1")
def length_batches(size: int) -> Callable:
    """A batcher of examples of like length, with at most `size` padded tokens in a batch."""
    from ..learning import plan

    return partial(plan.length_batches, size=size)


@registry.misc("ncner.steps.v1")
def steps(path: str | None, epochs: int, size: int = 0, texts: int = 0, max_steps: int = 0) -> int:
    """The length of a run whose batches hold `size` padded tokens, or else `texts` texts."""
    from ..learning.plan import count_steps

    return count_steps(path, size=size, texts=texts, epochs=epochs, max_steps=max_steps)


@registry.misc("ncner.eval_frequency.v1")
def eval_frequency(steps: int, evaluations: int) -> int:
    """spaCy scores only at multiples of this, so one of them must fall at the run's end."""
    return max(1, (steps - 1) // evaluations) if steps else 200


@registry.loggers("ncner.progress.v1")
def progress(steps: int = 0) -> Callable:
    """A logger: spaCy's table of scores, and a bar for a run of `steps` steps."""
    from ..learning.progress import set_up_progress

    return partial(set_up_progress, steps=steps)
