"""`ncner evaluate`: score pipelines on an annotated corpus."""

from pathlib import Path
from typing import Annotated, Any

import typer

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


def evaluate(
    corpus: Annotated[
        Path, typer.Argument(metavar="CORPUS", help="Annotated texts: a file or a folder.")
    ],
    model: ModelsOption = None,
    label_map: LabelMapOption = None,
    threshold: ThresholdOption = None,
    train: TrainOption = None,
    as_speech: Annotated[
        bool, typer.Option("--as-speech", help="Strip case and punctuation first.")
    ] = False,
    retokenize: Annotated[
        bool,
        typer.Option(
            "--retokenize",
            help="Use the model's tokeniser even where the corpus has tokens of its own. "
            "Chinese text always does.",
        ),
    ] = False,
    as_json: JsonOption = False,
    require: RequireOption = None,
    html: HtmlOption = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    lenient: LenientOption = False,
    offsets: OffsetsOption = None,
    unmarked: UnmarkedOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Score pipelines on an annotated corpus, and show their errors."""
    from .. import evaluation
    from ..core.labels import parse_label_map
    from ..evaluation.references import annotated_records
    from ..files.atomic import write_atomic
    from ..report.scores import format_evaluations
    from ..report.scores_page import evaluation_page

    mapping = parse_label_map(label_map)
    limits = parse_requirements(require)
    check_outputs([html], [corpus, train, *pipeline_files(model or [DEFAULT_MODEL])])
    records = annotated_records(read_records(corpus, format, encoding, lenient, offsets, unmarked))
    training = read_records(train, format, encoding, lenient, offsets, unmarked) if train else None
    results = [
        evaluation.evaluate(
            nlp,
            records,
            name=name,
            label_map=mapping,
            as_speech=as_speech,
            train=training,
            keep_tokens=not retokenize,
            progress=True,
        )
        for name, nlp in load_models(model, threshold, gpu_id)
    ]
    if html:
        title = f"Evaluation on {corpus.resolve().name}" + (", as speech" if as_speech else "")
        write_atomic(html, evaluation_page(results, title=title))

    def figures() -> dict[str, Any]:
        models = [result.to_dict() for result in results]
        for entry, result in zip(models[1:], results[1:], strict=True):
            entry["f1_difference"] = evaluation.compare_f1(result, results[0]).to_dict()
        texts = len(results[0].records)
        return {"corpus": str(corpus), "texts": texts, "as_speech": as_speech, "models": models}

    tables = None if as_json else lambda: format_evaluations(results)
    print_and_require(tables, figures, limits, "models")
