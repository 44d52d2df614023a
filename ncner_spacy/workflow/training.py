"""Train or fine-tune a pipeline on a user's annotations, with spaCy's own training loop."""

import sys
import warnings
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import train as run_loop

from ..core.errors import InputError, InputWarning
from ..core.labels import map_label
from ..core.pytorch import require_pytorch
from ..core.records import Record, labels_of
from ..corpus import read_corpus, split_corpus, to_record, write_corpus
from ..evaluation import Evaluation, evaluate
from ..files.atomic import write_atomic
from ..files.lines import split_lines
from ..learning.plan import planned_steps
from ..learning.progress import STEPS_DONE
from ..learning.replay import replay_texts
from ..models.label_agreement import declared_labels
from ..models.loading import load_pipeline, pipeline_files, use_gpu
from ..pipeline.component import find_component
from .label_changes import LabelChange, label_changes
from .run_checks import check_has_run, check_same_run, check_splits
from .run_config import RunOptions, fine_tuning_of, make_config, plan_run, read_config, set_paths
from .run_folder import RunFolder

Corpus = Iterable[Doc | Record]

# The most held-out texts on which a model is compared with its base.
_COMPARED = 1000


@dataclass(frozen=True)
class TrainingResult:
    """What `train` returns.

    path: The best checkpoint, for `spacy.load`.
    scores: Its scores on the dev split.
    old_labels: After fine-tuning, how each label of the base model has changed.
    """

    path: Path
    scores: Evaluation
    old_labels: dict[str, LabelChange] = field(default_factory=dict)


def train(
    docs: Corpus,
    output: str | Path,
    *,
    dev: Corpus | None = None,
    base: str | None = None,
    encoder: str | None = None,
    epochs: int | None = None,
    seed: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
    gpu_id: int = -1,
    replay: Iterable[str] | None = None,
) -> TrainingResult:
    """Train a pipeline, and return its folder and its scores. Progress goes to stderr.

    docs: Reference Docs or Records.
    output: The run's folder.
    dev: Those to choose the checkpoint on. By default, a tenth of `docs` is held out.
    base: A pipeline to fine-tune, by name or folder.
    encoder: For a new model, a Hugging Face name or folder, or "cnn". By default, BERT.
    epochs: By default, a smaller corpus gets more.
    seed: Fixes every random draw. By default, 0.
    resume: Go on with the run in `output`. An argument that differs from its own is refused.
    overwrite: Replace the run in `output`, once the new one has finished.
    gpu_id: The GPU to use, or -1 for the CPU.
    replay: Plain texts on which the model goes on following `base`. By default ours, which are
        Chinese. An empty list turns replay off.
    """
    folder = RunFolder(Path(output))
    if resume and overwrite:
        raise InputError("Pass --resume or --overwrite, not both.")
    if epochs is not None and epochs < 1:
        raise InputError(f"epochs must be at least 1, not {epochs}.")
    options = RunOptions(base, encoder, epochs, seed, None if replay is None else _lines(replay))
    use_gpu(gpu_id)
    folder.check_idle()
    require_pytorch("Training")
    records = _annotated(docs)
    held_out = None if dev is None else _annotated(dev)
    if not resume:
        return _start(folder, records, held_out, options, overwrite=overwrite, gpu_id=gpu_id)
    check_has_run(folder)
    with folder.locked():
        check_same_run(folder, records, held_out, options)
        return _finish(folder, gpu_id)


def _lines(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | Path):
        raise InputError("replay takes texts, not a file's name.", remedy="Pass the file's lines.")
    return [line for text in texts for line in split_lines(text) if line.strip()]


def _annotated(docs: Corpus) -> list[Record]:
    records = [doc if isinstance(doc, Record) else to_record(doc) for doc in docs]
    kept = [record for record in records if record.spans is not None]
    path = records[0].path if records else None
    if not any(record.spans for record in kept):
        raise InputError(
            "there are no entities to learn or to score.", path, remedy="Annotate some."
        )
    if len(kept) < len(records):
        message = f"{len(records) - len(kept)} texts of {path or 'the corpus'} are not annotated"
        warnings.warn(f"{message}, and are left out.", InputWarning, stacklevel=3)
    return [record for record in kept if record.text]


def _start(
    folder: RunFolder,
    records: list[Record],
    dev: list[Record] | None,
    options: RunOptions,
    *,
    overwrite: bool,
    gpu_id: int,
) -> TrainingResult:
    sources = {record.path for record in [*records, *(dev or [])]}
    inputs = [*map(Path, filter(None, sources)), *pipeline_files([options.base])]
    inputs += Path(options.encoder).glob("*") if options.encoder else []
    folder.check_free(overwrite=overwrite, inputs=inputs)
    config = make_config(records, options)
    if dev is None:
        records, dev = split_corpus(records, (9, 1), seed=options.seed or 0)
    check_splits(records, dev)
    with folder.locked():
        # Another run may have come and gone since the first look.
        folder.check_free(overwrite=overwrite, inputs=inputs)
        with folder.new_run() as run:
            for name, part in (("train", records), ("dev", dev)):
                write_corpus(part, run.split(name), lang=config["nlp"]["lang"])
            if options.replay:
                write_atomic(run.replay, "".join(f"{text}\n" for text in options.replay))
            plan_run(config, run.split("train"), options)
            set_paths(config, folder)
            write_atomic(run.config, config.to_str(interpolate=False))
        return _finish(folder, gpu_id)


def _finish(folder: RunFolder, gpu_id: int) -> TrainingResult:
    if not folder.current.finished.exists():
        _run(folder.current, gpu_id)
    folder.take_over()
    return _result(folder)


def _run(folder: RunFolder, gpu_id: int) -> None:
    done = folder.set_aside()
    try:
        config = set_paths(read_config(folder.config), folder)
        total = planned_steps(config)
        if done:
            config["training"]["optimizer"].update(steps=total, start=done)
            config["training"]["max_steps"] = max(1, total - done - 1)
            print(f"Resuming at step {done} of {total}.", file=sys.stderr)
        with redirect_stdout(sys.stderr):
            nlp = init_nlp(config, use_gpu=gpu_id)
            nlp.meta["name"] = "ncner"
            if done:
                saved = folder.earlier / folder.last.name / "ncner"
                find_component(nlp, "The run")[1].from_disk(saved, exclude=["vocab"])
                nlp.meta[STEPS_DONE] = done
            run_loop(nlp, folder.path, use_gpu=gpu_id, stdout=sys.stderr, stderr=sys.stderr)
    finally:
        folder.settle()
    folder.finished.touch()


def _result(folder: RunFolder) -> TrainingResult:
    train, dev = (read_corpus(folder.split(name)) for name in ("train", "dev"))
    nlp = load_pipeline(folder.best)
    _, component = find_component(nlp, str(folder.best))
    renames = component.label_map
    marked = {map_label(label, renames) for label in labels_of(train + dev)}
    # A base model's labels that the new data does not mark cannot be scored on it.
    label_map = {**renames, **dict.fromkeys(declared_labels(nlp, None) - marked, "")}

    def score(nlp: Language) -> Evaluation:
        # `check_splits` has told of labels that do not meet. These warnings are for `evaluate`.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return evaluate(nlp, dev, name=str(folder.best), label_map=label_map)

    scores = score(nlp)
    tuning = fine_tuning_of(set_paths(read_config(folder.config), folder))
    if not tuning:
        return TrainingResult(folder.best, scores)
    try:
        base = load_pipeline(tuning["base"])
    except InputError as error:
        message = f"The base is gone, so its labels cannot be compared: {error.cause}"
        warnings.warn(message, InputWarning, stacklevel=4)
        return TrainingResult(folder.best, scores)
    base.select_pipes(enable=find_component(base, tuning["base"])[0])
    texts = replay_texts(folder.replay if folder.replay.exists() else None, nlp.lang).held_out
    known = {record.text for record in train}
    texts = [text for text in texts if text not in known] or [record.text for record in dev]
    changes = label_changes(
        base,
        nlp,
        texts=texts[:_COMPARED],
        dev_scores=(score(base), scores),
    )
    return TrainingResult(folder.best, scores, changes)
