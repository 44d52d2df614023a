"""`ncner train`: train or fine-tune a pipeline, with no config to edit."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import InputError
from ..files.overwrite_guard import check_replaceable
from .corpus_options import (
    EncodingOption,
    FormatOption,
    LenientOption,
    OffsetsOption,
    UnmarkedOption,
    read_records,
)
from .options import GpuOption, JsonOption, print_json


def train(
    corpus: Annotated[
        Path, typer.Argument(metavar="TRAIN", help="Annotated texts: a file or a folder.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The run's folder.")
    ],
    dev: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, a tenth of TRAIN is held out.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="PIPELINE", help="Fine-tune this, such as zh_ncner.")
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A Hugging Face name or folder, or cnn. By default, BERT."
        ),
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="By default, a smaller corpus gets more.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**32 - 1, help="Fixes every random draw.  [default: 0]"),
    ] = None,
    replay: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Plain texts, one on each line, on which to keep what --base knows. By default, "
            "a built-in set of Chinese ones.",
        ),
    ] = None,
    no_replay: Annotated[
        bool, typer.Option("--no-replay", help="Learn TRAIN alone, at the cost of other text.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in DIR, with its own settings.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the run in DIR, once the new one is done.")
    ] = False,
    as_json: JsonOption = False,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    lenient: LenientOption = False,
    offsets: OffsetsOption = None,
    unmarked: UnmarkedOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Train a pipeline on your own annotations, or fine-tune one."""
    from ..files.text import read_text
    from ..report.scores import label_table
    from ..report.training_tables import old_label_table
    from ..workflow import training
    from ..workflow.run_folder import RunFolder

    if replay and no_replay:
        raise InputError("Pass --replay or --no-replay, not both.")
    texts: list[str] | None = [] if no_replay else None
    if replay:
        check_replaceable(RunFolder(output).files if overwrite else [], [replay])
        texts = [read_text(replay, encoding)]
        if not texts[0].strip():
            raise InputError("there is no text here.", replay, remedy="Pass --no-replay for none.")
    reading = (format, encoding, lenient, offsets, unmarked)
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        result = training.train(
            read_records(corpus, *reading),
            output,
            dev=read_records(dev, *reading) if dev else None,
            base=base,
            encoder=encoder,
            epochs=epochs,
            seed=seed,
            resume=resume,
            overwrite=overwrite,
            gpu_id=gpu_id,
            replay=texts,
        )
    except KeyboardInterrupt:
        best = RunFolder(output).current.best
        kept = f" The best model so far is {best}." if best.is_dir() else ""
        instead = " in place of --overwrite" if overwrite else ""
        print(f"\nInterrupted.{kept} To go on, pass --resume{instead}.", file=sys.stderr)
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, previous)
    if as_json:
        old = {label: change.to_dict() for label, change in result.old_labels.items()}
        print_json({"path": str(result.path), "scores": result.scores.to_dict(), "old_labels": old})
        return
    print(label_table(result.scores), end="\n\n")
    if result.old_labels:
        print(old_label_table(result.old_labels), end="\n\n")
    print(f"Load it with: nlp = spacy.load({str(result.path)!r})")
