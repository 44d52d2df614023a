"""`ncner export`: make a pipeline smaller and faster, in int8."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def export(
    pipeline: Annotated[str, typer.Argument(metavar="PIPELINE", help="By name or folder.")],
    output: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder for the result.")],
) -> None:
    """Export a pipeline with its encoder in int8, for ONNX Runtime."""
    from ..workflow.int8_export import export_int8

    print("Converting the encoder. For BERT this takes about a minute.", file=sys.stderr)
    export_int8(pipeline, output)
    # spaCy takes a bare name for a package first.
    path = str(output) if len(output.parts) > 1 else f"./{output}"
    print(f"Load it with: nlp = spacy.load({path!r})")
