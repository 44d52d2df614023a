"""The `ncner` pipeline component."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..core.errors import InputError
from ..core.extension import Row, register_extension
from ..core.labels import check_label_map, rename_rows
from ..core.pytorch import require_pytorch
from ..core.reach import PAPER_MAX_WIDTH
from ..core.threads import set_thread_count
from ..learning.augmentation import Augmenter
from ..learning.replay import replay_texts
from ..models.loading import load_pipeline
from ..network.batching import FinderRules
from ..network.passages import Passage, cut_for_prediction, cut_for_training
from .annotations import annotate
from .decoding import accepted_rows
from .doc_units import DocUnits, read_example
from .encoders.layer_search import listeners
from .fast_path import FastPath, Predictor
from .saved_settings import ConfiguredSettings
from .settings import Settings, label_thresholds
from .survey import survey
from .teacher import Teacher

if TYPE_CHECKING:
    from .runner import Runner

FORMAT_VERSION = 3
_GRAPHS = "graphs"


class NameContextRecognizer(TrainablePipe):
    """Finds spans and labels them, weighing each name against its context.

    Public are `threshold`, `labels` and the methods of spaCy's TrainablePipe.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        settings: Settings,
        configured: ConfiguredSettings,
        augmenter: Augmenter,
        scorer: Callable | None,
    ) -> None:
        if settings.unit == "char" and listeners(model):
            raise InputError(
                f"{name} listens to a shared encoder, which reads tokens.",
                remedy='Set unit = "token".',
            )
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.threshold = configured.threshold()
        # What training found. Settings stay out, or they would overrule those given at loading.
        self.cfg: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "labels": [],
            "unit": settings.unit,
            "max_width": PAPER_MAX_WIDTH,
            "delimiters": "",
            "cased": False,
        }
        self.settings = settings
        self.lists = configured.lists()
        self.fast_path = FastPath(model, chars=settings.unit == "char")
        self._configured = configured
        self._augmenter = augmenter
        self._teacher: Teacher | None = None
        self._process = os.getpid()
        register_extension(settings.spans_key)

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        register_extension(self.settings.spans_key)

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that the model can give."""
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        """The labels as `initialize` takes them, for `spacy init labels`."""
        return list(self.labels)

    @property
    def label_map(self) -> dict[str, str]:
        """The names under which labels are written, where they differ."""
        return self.settings.label_map

    def add_label(self, label: str) -> int:
        """Add a label, to a trained component too. Returns 0 if it was there already, else 1."""
        if not isinstance(label, str) or not label:
            raise InputError(f"A label is a string that is not empty, not {label!r}.")
        if label in self.labels:
            return 0
        require_pytorch("Adding a label")
        self.cfg["labels"].append(label)
        self.vocab.strings.add(label)
        shim: Any = self.model.shims[0]
        if shim.is_built:
            shim.module.add_label()
            shim.cfg["labels"] += 1
            shim.derived = None
        return 1

    def predict(self, docs: Iterable[Doc]) -> list[list[Row]]:
        """The entities of each Doc, as rows for `set_annotations`. No Doc is changed."""
        docs = list(docs)
        docs_units = [self.units_of(doc) for doc in docs]
        passages = [p for index, text in enumerate(docs_units) for p in self.cut(text, index)]
        found: list[list[Row]] = [[] for _ in docs]
        if passages:
            thresholds = label_thresholds(self.threshold, self.labels)
            predictor = self.predictor(docs)
            for group, scores in predictor.predict(passages):
                for index, row in accepted_rows(scores, group, docs_units, self.labels, thresholds):
                    found[index].append(row)
        holders = self.settings.holders(self.labels)
        found = [
            self.lists.resolve(rows, doc_units, nested=self.settings.nested)
            for rows, doc_units in zip(found, docs_units, strict=True)
        ]
        if passages and self.settings.consistent:
            from .repeated_names import with_other_mentions  # Its patterns are slow to compile.

            least = dict(zip(self.labels, thresholds, strict=True))
            found = with_other_mentions(
                found, docs_units, passages, predictor, thresholds=least, holders=holders
            )
        return found

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Row]]) -> None:
        """Write what `predict` returned to each Doc's `ents`, `spans` and extension."""
        check_label_map(self.label_map, self.labels)
        for doc, rows in zip(docs, scores, strict=True):
            annotate(doc, rename_rows(rows, self.label_map), self.settings)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from `examples` with dropout `drop`, and step the weights if `sgd` is given.

        Returns `losses`, with this batch's loss added under the component's name.
        """
        require_pytorch("Training")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "NameContextRecognizer.update")
        if not any(len(example.predicted) for example in examples):
            return losses
        docs = [example.predicted for example in examples]
        losses[self.name] += self.learn(self._training_passages(examples), docs=docs, drop=drop)
        if sgd:
            self.finish_update(sgd)
        return losses

    def learn(self, passages: Sequence[Passage], *, docs: Sequence[Doc] = (), drop: float) -> float:
        """The inner half of `update`: add the gradient of passages that are ready to learn."""
        set_dropout_rate(self.model, drop)
        teacher = self._teacher
        aims: Any = {"labels": self.labels, "head_weight": self.settings.head_weight}
        loss = self.runner(docs).learn(passages, **aims, teacher=teacher)
        if teacher and (replayed := teacher.replay(sum(len(p.units) for p in passages))):
            loss += self.runner([]).learn(replayed, **aims, teacher=teacher, replayed=True)
        return loss

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        base: str | None = None,
        replay: str | bool = True,
    ) -> None:
        """Make the weights, and take labels and limits from the examples of `get_examples()`.

        nlp: The pipeline, in which a listener finds its encoder.
        labels: Labels to have besides those of the examples.
        base: A pipeline to fine-tune, by name or folder.
        replay: With `base`, a file of texts on which to go on following it, one on each line.
            True takes ours, which are Chinese, and False takes none.
        """
        require_pytorch("Training")
        from .name_context import initialize_model

        validate_get_examples(get_examples, "NameContextRecognizer.initialize")
        found = survey(get_examples(), self.settings)
        marked = [*(labels or []), *map(self._learnt_as, found.labels)]
        if base is not None:
            own = {example.reference.text for example in get_examples()}
            self._start_from(base, marked, replay, own)
            kept = [mark for mark in found.delimiters if mark in self.cfg["delimiters"]]
            widest = max(found.max_width, self.cfg["max_width"])
            self.cfg.update(max_width=widest, delimiters="".join(kept))
        else:
            self.cfg.update(max_width=found.max_width, delimiters=found.delimiters)
        for label in marked:
            self.add_label(label)
        if base is None:
            self.fast_path.from_bytes(b"")
            initialize_model(
                self.model,
                units=[*found.units, *(ascii_uppercase if self.cfg["cased"] else "")],
                chars=self.settings.unit == "char",
                labels=len(self.labels),
                vocab=self.vocab,
                others=_models(nlp),
            )
        if found.labels:
            print(f"{self.name}: {found.report}", file=sys.stderr)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """The scorer's `ents_p`, `ents_r`, `ents_f` and `ents_per_type` on tagged `examples`."""
        if self.scorer is None:
            return {}
        unmarked = self._teacher.unmarked if self._teacher else ()
        ours = {"spans_key": self.settings.spans_key, "unmarked": unmarked}
        return self.scorer(examples, **{**kwargs, **ours, "label_map": self.label_map})

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the component in the folder `path`, without the fields in `exclude`."""
        self.cfg.update(self._configured.to_save(self.threshold))
        super().to_disk(path, exclude=exclude)
        if "model" not in exclude:
            (Path(path) / _GRAPHS).write_bytes(self.fast_path.to_bytes())

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The component as bytes for `from_bytes`, without the fields in `exclude`."""
        self.cfg.update(self._configured.to_save(self.threshold))
        message: Any = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        if "model" not in exclude:
            message[_GRAPHS] = self.fast_path.to_bytes()
        return srsly.msgpack_dumps(message)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Any:
        """Load what `to_disk` saved in `path`, and return the component."""
        if "cfg" not in exclude:
            self._load_cfg(srsly.read_json(Path(path) / "cfg"))
        super().from_disk(path, exclude=[*exclude, "cfg"])
        if "model" not in exclude:
            graphs = Path(path) / _GRAPHS
            self._load_graphs(graphs.read_bytes() if graphs.exists() else b"")
        return self

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Any:
        """Load what `to_bytes` returned, and return the component."""
        message: Any = srsly.msgpack_loads(bytes_data)
        if "cfg" in message and "cfg" not in exclude:
            self._load_cfg(srsly.json_loads(message["cfg"]))
        super().from_bytes(bytes_data, exclude=[*exclude, "cfg"])
        if "model" in message and "model" not in exclude:
            self._load_graphs(message.get(_GRAPHS, b""))
        return self

    def _load_graphs(self, data: bytes) -> None:
        """Formats 1 and 2 had none."""
        self.fast_path.from_bytes(data)
        if self.fast_path.applies and not data:
            otherwise = "Or load and save the pipeline once where PyTorch is installed."
            require_pytorch(f"{self.name} was saved without ONNX graphs, so it", otherwise)

    def _load_cfg(self, cfg: Any) -> None:
        if cfg["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{self.name} was saved in format {cfg['format_version']}, and this ncner-spacy "
                f"reads formats up to {FORMAT_VERSION}.",
                remedy="Upgrade ncner-spacy.",
            )
        if cfg["unit"] != self.settings.unit:
            raise InputError(
                f'{self.name} was trained with unit = "{cfg["unit"]}".', remedy="Keep that."
            )
        # Format 1 had no cased models.
        self.cfg.update({"cased": False, **cfg, "format_version": FORMAT_VERSION})
        if cfg.get("threshold"):
            self.threshold = self._configured.threshold(cfg)
        if self._configured.respell(cfg):
            self.lists = self._configured.lists()

    def _start_from(self, base: str, marked: list[str], replay: str | bool, own: set[str]) -> None:
        nlp = load_pipeline(base)
        _, source = find_component(nlp, base)
        self.from_bytes(source.to_bytes(exclude=["vocab"]), exclude=["vocab"])
        unmarked = [label for label in source.labels if label not in marked]
        path = None if isinstance(replay, bool) else replay
        texts = replay_texts(path, nlp.lang).replayed if replay else []
        texts = [text for text in texts if text not in own]
        teacher = Teacher(nlp, source, unmarked=unmarked, texts=texts)
        self._teacher = teacher if unmarked or texts else None

    def rules(self) -> FinderRules:
        """The finder's limits: those of the settings, or else those that training found."""
        settings = self.settings
        return FinderRules(
            max_width=settings.max_width or min(self.cfg["max_width"], settings.window // 2),
            delimiters=self.cfg["delimiters"]
            if settings.delimiters is None
            else settings.delimiters,
            theta=settings.theta,
            theta_per_unit=settings.theta_per_unit,
            floor=settings.finder_floor,
        )

    def predictor(self, docs: Sequence[Doc]) -> Predictor:
        """What scores passages of these Docs: ONNX Runtime where it may, and otherwise PyTorch."""
        self._note_process()
        auto = self.settings.precision == "auto"
        return (self.fast_path.predictor(self.rules()) if auto else None) or self.runner(docs)

    def runner(self, docs: Sequence[Doc]) -> "Runner":
        """What runs the model in PyTorch on passages of these Docs."""
        if self.fast_path.is_ready:
            job = f'precision = "{self.settings.precision}"'
            require_pytorch(job, 'Or set precision = "auto".')
        require_pytorch("Any model but a trained small one that reads characters")
        from .runner import Runner

        self._note_process()
        hosts = docs if self.settings.unit == "token" else []
        return Runner(self.model, self.rules(), self.settings.precision, self.vocab, hosts)

    def _note_process(self) -> None:
        if os.getpid() != self._process:
            # A forked child hangs if it enters the thread pool that its parent had started.
            set_thread_count(1)
            self._process = os.getpid()

    def units_of(self, doc: Doc) -> DocUnits:
        """A Doc as the units that this component's network reads."""
        return DocUnits.of(doc, self.settings.unit, cased=self.cfg["cased"])

    def cut(self, doc_units: DocUnits, doc: int) -> Iterable[Passage]:
        """The passages in which to predict a text, which has the index `doc` in its batch."""
        window, max_width = self.settings.window, self.rules().max_width
        return cut_for_prediction(
            doc_units.units, doc_units.cuts, doc=doc, window=window, max_width=max_width
        )

    def _learnt_as(self, label: str) -> str:
        """Corrected output has the written names. One that renames a single label stands for it."""
        renamed = [old for old, new in self.label_map.items() if new == label]
        return renamed[0] if len(renamed) == 1 and label not in self.labels else label

    def _training_passages(self, examples: list[Example]) -> list[Passage]:
        settings = self.settings
        passages: list[Passage] = []
        for index, example in enumerate(examples):
            item = read_example(
                example, index, unit=settings.unit, key=settings.spans_key, cased=self.cfg["cased"]
            )
            if item is not None:
                gold = (s._replace(label=self._learnt_as(s.label)) for s in item.passage.gold)
                whole = replace(item.passage, gold=tuple(gold))
                passages += cut_for_training(whole, item.doc_units.cuts, window=settings.window)
        for passage in passages:
            # A streamed corpus shows `initialize` only its start, and a sourced component skips it.
            for span in passage.gold:
                self.add_label(span.label)
            self._augmenter.observe(passage)
        shared = bool(listeners(self.model))
        return [self._augmenter(passage, keep_text=shared) for passage in passages]


def find_component(nlp: Language, source: str) -> tuple[str, NameContextRecognizer]:
    """The first ncner component of a pipeline, and its name there."""
    for name, component in nlp.pipeline:
        if isinstance(component, NameContextRecognizer):
            return name, component
    raise InputError(
        f"{source} has no ncner component, only {', '.join(nlp.pipe_names) or 'none'}."
    )


def _models(nlp: Language | None) -> list[Model]:
    models = (getattr(pipe, "model", None) for _, pipe in (nlp.components if nlp else []))
    return [model for model in models if isinstance(model, Model)]
