"""Options that several commands share, and what reads them."""

import json
import math
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ..core.errors import InputError
from ..models.loading import DEFAULT_MODEL

_MODEL_HELP = "A spaCy pipeline, by name or folder."

ModelOption = Annotated[str, typer.Option("--model", "-m", metavar="PIPELINE", help=_MODEL_HELP)]
ModelsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        "-m",
        metavar="PIPELINE",
        help=f"{_MODEL_HELP} Repeat it to compare models.  [default: {DEFAULT_MODEL}]",
    ),
]
LabelMapOption = Annotated[
    str | None,
    typer.Option(
        "--label-map",
        metavar="OLD=NEW,...",
        help="Rename or drop labels on both sides, as in PERSON=PER,GPE=LOC,DATE=",
    ),
]
ThresholdOption = Annotated[
    str | None,
    typer.Option(
        "--threshold",
        metavar="SCORE",
        help="Keep entities that score at least this: 0.8, or by label, PER=0.9,LOC=0.5.",
    ),
]
TrainOption = Annotated[
    Path | None,
    typer.Option(
        "--train",
        metavar="FILE",
        help="The models' training corpus, to tell the names they have seen from the others.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")]
HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Write a report: one file that needs no network."),
]
GpuOption = Annotated[
    int, typer.Option("--gpu-id", "-g", metavar="N", help="The GPU to use, or -1 for the CPU.")
]


def print_json(value: Any) -> None:
    """Print Chinese as it is where stdout is UTF-8, and escaped where it is not."""
    utf8 = (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"
    text = json.dumps(value, ensure_ascii=not utf8, allow_nan=False, indent=2)
    print(text.encode("utf-8", "backslashreplace").decode("utf-8"))


def parse_threshold(text: str | None) -> float | dict[str, float] | None:
    """Read `0.8` or `PER=0.9,LOC=0.5`."""
    from ..core.labels import parse_pairs

    if text is None:
        return None
    if "=" not in text and "＝" not in text:
        return _score(text)
    pairs = parse_pairs(text, option="--threshold", example="0.8, or PER=0.9,LOC=0.5")
    return {label: _score(value) for label, value in pairs.items()}


def _score(text: str) -> float:
    try:
        score = float(text)
    except ValueError:
        score = math.nan
    if not 0 <= score <= 1:
        raise InputError(
            f"--threshold takes scores from 0 to 1, not {text!r}.",
            remedy="Write it like 0.8, or PER=0.9,LOC=0.5",
        )
    return score
