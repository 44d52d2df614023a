"""Train or fine-tune a pipeline on a user's annotations, with spaCy's own training loop."""

import sys
import warnings
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import train as run_loop
from spacy.util import load_config

from ..core.errors import InputError, InputWarning
from ..core.records import Record
from ..corpus import read_corpus, split_corpus, to_record, write_corpus
from ..corpus.splitting import text_key
from ..evaluation import Evaluation, evaluate
from ..files.atomic import write_atomic
from ..learning.plan import planned_steps
from ..learning.progress import STEPS_DONE
from ..models.loading import load_pipeline, use_gpu
from ..pipeline.component import find_component
from .run_config import make_config, plan_run
from .run_folder import RunFolder

Corpus = Iterable[Doc | Record]


@dataclass(frozen=True)
class TrainingResult:
    """What `train` returns."""

    #: The best checkpoint, for `spacy.load`, and its scores on the dev split.
    path: Path
    scores: Evaluation


def train(
    docs: Corpus,
    output: str | Path,
    *,
    dev: Corpus | None = None,
    base: str | None = None,
    encoder: str | None = None,
    epochs: int | None = None,
    seed: int = 0,
    resume: bool = False,
    overwrite: bool = False,
    gpu_id: int = -1,
) -> TrainingResult:
    """Train on reference Docs, in the folder `output`. Progress goes to stderr.

    Without `dev`, a tenth is held out. With `resume`, the folder's own config is used.
    """
    folder = RunFolder(Path(output))
    if resume and overwrite:
        raise InputError("Pass --resume or --overwrite, not both.")
    if epochs is not None and epochs < 1:
        raise InputError(f"epochs must be at least 1, not {epochs}.")
    use_gpu(gpu_id)
    records = _annotated(docs)
    held_out = None if dev is None else _annotated(dev)
    if resume:
        _check_same_run(folder, records)
    else:
        sources = {base, encoder, *(record.path for record in [*records, *(held_out or [])])}
        folder.check_free(overwrite=overwrite, inputs=[Path(name) for name in sources if name])
        config = make_config(records, encoder=encoder, base=base)
        if held_out is None:
            records, held_out = split_corpus(records, (9, 1), seed=seed)
        _check_splits(records, held_out)
        folder.clear()
        for name, part in (("train", records), ("dev", held_out)):
            write_corpus(part, folder.split(name), lang=config["nlp"]["lang"])
        plan_run(
            config, train=folder.split("train"), dev=folder.split("dev"), epochs=epochs, seed=seed
        )
        write_atomic(folder.config, config.to_str(interpolate=False))
    if not folder.finished.exists():
        _run(folder, gpu_id)
    return TrainingResult(folder.best, _score(folder))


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


def _check_splits(train: list[Record], dev: list[Record]) -> None:
    for name, part in (("training", train), ("dev", dev)):
        if not any(record.spans for record in part):
            raise InputError(
                f"The {name} split has no entities.", remedy="Add texts, or pass --dev."
            )
    known = {text_key(record.text) for record in train}
    if shared := sum(text_key(record.text) in known for record in dev):
        message = f"{shared} dev texts are also in the training data, so scores will be too high."
        warnings.warn(message, InputWarning, stacklevel=3)


def _check_same_run(folder: RunFolder, records: list[Record]) -> None:
    if not folder.config.is_file() or not folder.split("train").is_file():
        raise InputError(
            "there is no run here to resume.", folder.path, remedy="Leave out --resume."
        )
    trained, dev = (
        {(r.text, frozenset(r.spans or ())) for r in read_corpus(folder.split(name))}
        for name in ("train", "dev")
    )
    if not trained <= {(r.text, frozenset(r.spans or ())) for r in records} <= trained | dev:
        fix = "To learn new data, name a new folder and pass this one as --base."
        raise InputError("the run here was started on other data.", folder.path, remedy=fix)


def _run(folder: RunFolder, gpu_id: int) -> None:
    done = folder.set_aside()
    try:
        paths = {f"paths.{name}": str(folder.split(name).resolve()) for name in ("train", "dev")}
        config = load_config(folder.config, paths)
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


def _score(folder: RunFolder) -> Evaluation:
    """A base model's labels that the new data does not mark cannot be scored on it."""
    nlp = load_pipeline(folder.best)
    train, dev = (read_corpus(folder.split(name)) for name in ("train", "dev"))
    marked = {span.label for record in train + dev for span in record.spans or ()}
    dropped = {label: "" for label in find_component(nlp, "")[1].labels if label not in marked}
    return evaluate(nlp, dev, name=str(folder.best), label_map=dropped)
