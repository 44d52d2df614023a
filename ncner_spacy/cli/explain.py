"""`ncner explain`: what the finder, the name, the context and the gate each said."""

import re
from typing import Annotated

import typer

from ..core.errors import InputError
from ..files.overwrite_guard import check_outputs
from ..models.loading import DEFAULT_MODEL, pipeline_files
from .corpus_options import EncodingOption
from .options import GpuOption, HtmlOption, JsonOption, ModelOption, ThresholdOption, print_json
from .pipelines import load_models


def explain(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The text, or - for stdin.")],
    model: ModelOption = DEFAULT_MODEL,
    span: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|START:END", help="Ask why this was or was not found. Can be repeated."
        ),
    ] = None,
    rejected: Annotated[int, typer.Option(min=0, help="How many rejected candidates to show.")] = 5,
    threshold: ThresholdOption = None,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    encoding: EncodingOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Show why each name in a text was found, or was not."""
    from ..files.atomic import write_atomic
    from ..pipeline import explanation
    from ..report.explanation_report import explanation_page, format_explanation

    text = _read(text, encoding)
    ask = [place for wanted in span or [] for place in _places(text, wanted)]
    check_outputs([html], pipeline_files([model]))
    [(_, nlp)] = load_models([model], threshold, gpu_id)
    result = explanation.explain(nlp, text, ask=ask, rejected=rejected)
    if html:
        write_atomic(html, explanation_page(result))
    if as_json:
        print_json(result.to_dict())
    else:
        print(format_explanation(result))


def _read(text: str, encoding: str | None) -> str:
    from ..corpus import read_lines

    if re.search("[\ud800-\udfff]", text):
        raise InputError(
            "TEXT is not in the terminal's encoding.", remedy="Pipe it in, with - for TEXT."
        )
    if text != "-":
        if encoding:
            raise InputError(
                "--encoding is for piped text.", remedy="Give - for TEXT, or leave it out."
            )
        return text
    lines = list(read_lines("-", encoding))
    for line in lines:
        if line.error:
            raise line.error
    return "\n".join(line.text for line in lines)


def _places(text: str, wanted: str) -> list[tuple[int, int]]:
    if wanted and wanted in text:
        return [match.span() for match in re.finditer(re.escape(wanted), text)]
    if offsets := re.fullmatch(r"(\d{1,12}):(\d{1,12})", wanted):
        return [(int(offsets[1]), int(offsets[2]))]
    raise InputError(
        f"--span {wanted!r} is not in the text.", remedy="Give a part of it, or START:END."
    )
