"""`ncner invariance`: swap names between sentences, and count the ones a model then loses."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..core.records import Record
from ..files.overwrite_guard import check_outputs
from ..models.loading import DEFAULT_MODEL, pipeline_files
from .corpus_options import (
    EncodingOption,
    FormatOption,
    LenientOption,
    OffsetsOption,
    UnmarkedOption,
    read_records,
)
from .options import (
    GpuOption,
    HtmlOption,
    JsonOption,
    LabelMapOption,
    ModelsOption,
    ThresholdOption,
    TrainOption,
)
from .pipelines import load_models
from .require import RequireOption, parse_requirements, print_and_require

if TYPE_CHECKING:
    from ..evaluation import Invariance


def invariance(
    corpus: Annotated[
        Path, typer.Argument(metavar="CORPUS", help="Annotated sentences: a file or a folder.")
    ],
    model: ModelsOption = None,
    labels: Annotated[
        str | None,
        typer.Option(
            metavar="PER,ORG", help="The labels to test, after --label-map. Default: all."
        ),
    ] = None,
    sentences: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many sentences to sample.")
    ] = 200,
    seed: Annotated[int, typer.Option(metavar="S", help="Seeds the sample and the cap.")] = 0,
    max_cases: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Run a random N of the cases.")
    ] = None,
    names: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Test your own names: one a line, with a tab and a label after it, "
            "or all of the one label in --labels.",
        ),
    ] = None,
    train: TrainOption = None,
    label_map: LabelMapOption = None,
    threshold: ThresholdOption = None,
    as_json: JsonOption = False,
    require: RequireOption = None,
    html: HtmlOption = None,
    png: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the heatmap as a picture.")
    ] = None,
    failures: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the cases that any model failed as JSONL."),
    ] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    lenient: LenientOption = False,
    offsets: OffsetsOption = None,
    unmarked: UnmarkedOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Swap names between sentences, to see if a model reads the context."""
    from .. import evaluation
    from ..core.labels import parse_label_map, split_items
    from ..report.invariance_tables import describe_cases, format_invariance

    mapping, chosen = parse_label_map(label_map), split_items(labels or "")
    limits = parse_requirements(require)
    inputs = [corpus, train, names, *pipeline_files(model or [DEFAULT_MODEL])]
    check_outputs([html, png, failures], inputs)
    records = read_records(corpus, format, encoding, lenient, offsets, unmarked)
    training = read_records(train, format, encoding, lenient, offsets, unmarked) if train else None
    cases = evaluation.swap_cases(
        records,
        labels=chosen,
        sentences=sentences,
        seed=seed,
        names=_own_names(names, records, chosen, mapping, encoding) if names else None,
        max_cases=max_cases,
        label_map=mapping,
    )
    if png:
        from ..report.heatmap_font import font_for

        font_for(cases)  # A missing font stops the command now, not after the run.
    hint = " For a shorter run, use --max-cases or --labels." if len(cases) > 20_000 else ""
    print(describe_cases(cases) + hint, file=sys.stderr)
    results = [
        evaluation.invariance(nlp, cases, name=name, train=training, progress=True)
        for name, nlp in load_models(model, threshold, gpu_id)
    ]
    _write(results, f"Invariance test on {corpus.resolve().name}", html, png, failures)
    settings = {"corpus": str(corpus), "sentences": cases.sentences, "seed": seed}
    tables = None if as_json else lambda: format_invariance(results)
    print_and_require(tables, lambda: {**settings, "models": _entries(results)}, limits, "models")


def _own_names(
    path: Path,
    records: Sequence[Record],
    chosen: list[str],
    mapping: dict[str, str],
    encoding: str | None,
) -> dict[str, list[str]]:
    from ..core.labels import map_label
    from ..core.records import labels_of
    from ..files.name_lists import read_names

    known = {map_label(label, mapping) for label in labels_of(records)} - {""}
    choices = set(chosen) or known
    default = next(iter(choices)) if len(choices) == 1 else None
    return read_names(
        path,
        labels=known,
        default=default,
        label_map=mapping,
        encoding=encoding,
        default_flag="--labels",
    )


def _entries(results: Sequence["Invariance"]) -> list[dict[str, Any]]:
    from ..evaluation import compare_invariance

    entries = [result.to_dict() for result in results]
    for entry, result in zip(entries[1:], results[1:], strict=True):
        entry["failure_rate_difference"] = compare_invariance(result, results[0]).to_dict()
    return entries


def _write(
    results: Sequence["Invariance"],
    title: str,
    html: Path | None,
    png: Path | None,
    failures: Path | None,
) -> None:
    from ..corpus import write_corpus
    from ..files.atomic import write_atomic
    from ..report.invariance_page import invariance_page

    if html:
        write_atomic(html, invariance_page(results, title=title))
    if png:
        from ..report.heatmap import heatmap_png

        write_atomic(png, heatmap_png(results))
    if failures:
        kind = "spacy" if failures.suffix == ".spacy" else "jsonl"
        write_corpus(results[0].failed_cases(*results[1:]), failures, kind)
