"""Check a run's data before it starts, and that a resumed run is asked for nothing new."""

import warnings
from pathlib import Path

from ..core.errors import InputError, InputWarning
from ..core.records import Record, labels_of
from ..corpus import read_corpus
from ..corpus.splitting import text_key
from ..files.lines import split_lines
from ..files.text import read_text
from .run_config import RunOptions, read_config
from .run_folder import RunFolder


def check_splits(train: list[Record], dev: list[Record]) -> None:
    """Raise InputError for a split with no entities, and warn where dev's scores will mislead."""
    taught, scored = labels_of(train), labels_of(dev)
    for name, labels in (("training", taught), ("dev", scored)):
        if not labels:
            raise InputError(
                f"The {name} split has no entities.", remedy="Add texts, or pass --dev."
            )
    for labels, message in (
        (scored - taught, "The training split has no {}, so the run cannot teach that."),
        (taught - scored, "The dev split has no {}, so any that is found there counts as wrong."),
    ):
        if labels:
            warnings.warn(message.format(", ".join(sorted(labels))), InputWarning, stacklevel=4)
    known = {text_key(record.text) for record in train}
    if shared := sum(text_key(record.text) in known for record in dev):
        message = f"{shared} dev texts are also in the training data, so scores will be too high."
        warnings.warn(message, InputWarning, stacklevel=4)


def check_has_run(folder: RunFolder) -> None:
    """Raise InputError where `folder` holds no run to resume."""
    if not folder.current.config.is_file() or not folder.current.split("train").is_file():
        raise InputError(
            "there is no run here to resume.", folder.path, remedy="Leave out --resume."
        )


def check_same_run(
    folder: RunFolder, records: list[Record], dev: list[Record] | None, options: RunOptions
) -> None:
    """Raise InputError where the data, or an option that was given, differs from the run's own."""
    run = folder.current
    trained, scored = (_contents(read_corpus(run.split(name))) for name in ("train", "dev"))
    if not trained <= _contents(records) <= trained | scored:
        fix = "To learn new data, name a new folder and pass this one as --base."
        raise InputError("the run here was started on other data.", folder.path, remedy=fix)
    changed = options.differences(read_config(run.config))
    if dev is not None and _contents(dev) != scored:
        changed["--dev"] = "other dev texts"
    if options.replay and options.replay != _lines(run.replay):
        changed["--replay"] = "other texts to replay"
    if changed:
        raise InputError(
            f"the run here was started with {' and '.join(changed.values())}, and --resume "
            "cannot change that.",
            folder.path,
            remedy=f"Leave out {' and '.join(changed)}, or start anew with --overwrite. To train "
            "its model further, name a new folder and pass this one as --base.",
        )


def _contents(records: list[Record]) -> set[tuple[str, frozenset]]:
    return {(record.text, frozenset(record.spans or ())) for record in records}


def _lines(path: Path) -> list[str]:
    return [line for line in split_lines(read_text(path, "utf-8")) if line] if path.exists() else []
