"""`ncner train`: train or fine-tune a pipeline, with no config to edit."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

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
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Fixes every random draw.")] = 0,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in DIR, with its own settings.")
    ] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the run in DIR.")] = False,
    as_json: JsonOption = False,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    lenient: LenientOption = False,
    offsets: OffsetsOption = None,
    unmarked: UnmarkedOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Train a pipeline on your own annotations, or fine-tune one."""
    from ..report.scores import label_table
    from ..workflow import training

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
        )
    except KeyboardInterrupt:
        kept = (
            f" The best model so far is {best}." if (best := output / "model-best").is_dir() else ""
        )
        print(f"\nInterrupted.{kept} To go on, add --resume.", file=sys.stderr)
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, previous)
    if as_json:
        print_json({"path": str(result.path), "scores": result.scores.to_dict()})
    else:
        print(
            f"{label_table(result.scores)}\n\nLoad it with: nlp = spacy.load({str(result.path)!r})"
        )
