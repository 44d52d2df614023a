"""`ncner asr`: what recognisers' errors do to entities."""

import warnings
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..core.errors import InputError, InputWarning
from ..files.overwrite_guard import check_outputs
from ..models.loading import DEFAULT_MODEL, pipeline_files, use_gpu
from .options import GpuOption, HtmlOption, JsonOption, LabelMapOption, ModelOption
from .reading_notice import announce_reading
from .require import RequireOption, parse_requirements, print_and_require

if TYPE_CHECKING:
    pass

_FORMATS = (
    "aishell-ner, aws, azure, biasing, ctm, deepgram, dialogue, funasr, google, jsonl, kaldi, "
    "lhotse, lines, nlp, recogs, seglst, sheet, spacy, srt, stm, text, textgrid, trn, vtt, "
    "whisper, whisper-printed or whisper-tsv"
)
_PLAIN_NAMES = ("text", "nlp", "txt", "ctm", "srt", "vtt", "json")


def asr(
    reference: Annotated[
        Path, typer.Argument(metavar="REF", help="Reference transcripts: a file or a folder.")
    ],
    hypotheses: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[HYP...]",
            help="A file or a folder for each recogniser, unless REF holds both sides.",
        ),
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
    lang: Annotated[
        Literal["zh", "en"] | None,
        typer.Option(help="The language that digits are spelt out in.  [default: detected]"),
    ] = None,
    protocol: Annotated[
        Literal["words", "tags"],
        typer.Option(help="Pair entities by aligned words, or by aligned tags as the paper does."),
    ] = "words",
    raw: Annotated[
        bool, typer.Option("--raw", help="Only fold width and case before comparing words.")
    ] = False,
    drop_fillers: Annotated[
        bool, typer.Option("--drop-fillers", help="Leave out um, uh, 嗯, 呃 and the like.")
    ] = False,
    fold_erhua: Annotated[
        bool, typer.Option("--fold-erhua", help="Let 一点儿 equal 一点.")
    ] = False,
    equivalents: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Phrases that count as equal: `a = b` on each line."),
    ] = None,
    by_speaker: Annotated[
        bool, typer.Option("--by-speaker", help="Score each speaker's words apart: cpWER.")
    ] = False,
    groups: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Give the rates by group: `id group` on each line."),
    ] = None,
    reference_entities: Annotated[
        Literal["file", "model"],
        typer.Option(help="Use the reference's own entities where it has them, or the model's."),
    ] = "file",
    label_map: LabelMapOption = None,
    keywords: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Hotwords, one a line, for their recall, B-WER and KER."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A name for each HYP, in order. Repeat it."),
    ] = None,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{_FORMATS}.  [default: detected]")
    ] = None,
    reference_format: Annotated[
        str | None, typer.Option(metavar="NAME", help="The format of REF, where it differs.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as gb18030.  [default: detected]")
    ] = None,
    reference_encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoding of REF, where it differs.")
    ] = None,
    reference_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The key, column or tier of the references.")
    ] = None,
    hypothesis_fields: Annotated[
        list[str] | None,
        typer.Option(
            "--hypothesis-field", metavar="NAME", help="That of the hypotheses. Repeat it."
        ),
    ] = None,
    id_fields: Annotated[
        list[str] | None,
        typer.Option(
            "--id-field", metavar="NAME", help="That of the ids. Repeat it where files differ."
        ),
    ] = None,
    lenient: Annotated[
        bool,
        typer.Option("--lenient", help="Leave out bytes that cannot be decoded, and count them."),
    ] = False,
    top: Annotated[
        int, typer.Option(min=0, metavar="N", help="Damaged names and confusions to list.")
    ] = 10,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For intervals and tests.")] = 0,
    as_json: JsonOption = False,
    require: RequireOption = None,
    html: HtmlOption = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each entity.")
    ] = None,
    utterances_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each utterance.")
    ] = None,
    confusions_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each distinct word error.")
    ] = None,
    hotwords: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the misheard names, one a line.")
    ] = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Measure what speech recognisers' errors do to entities.

    Transcripts are paired by id and channel. One that is not annotated gets its entities from
    --model.
    """
    from ..asr import (
        Tagger,
        read_both_sides,
        read_equivalents,
        read_groups,
        read_keywords,
        score_asr,
    )
    from ..core.labels import parse_label_map
    from ..files.atomic import write_together
    from ..report import asr_files
    from ..report.asr_page import asr_page
    from ..report.asr_tables import format_asr

    limits = parse_requirements(require)
    outputs = [html, csv, utterances_csv, confusions_csv, hotwords]
    inputs = [reference, *(hypotheses or ()), keywords, equivalents, groups]
    check_outputs(outputs, chain(inputs, pipeline_files([model])))
    labels = parse_label_map(label_map)
    references, heard = read_both_sides(
        reference,
        hypotheses or (),
        format=format,
        reference_format=reference_format,
        encoding=encoding,
        reference_encoding=reference_encoding,
        reference_field=reference_field,
        hypothesis_fields=hypothesis_fields or (),
        id_fields=id_fields or (),
        lenient=lenient,
        punctuation=not raw,
    )
    announce_reading(reference, references)
    for system in heard if hypotheses else ():
        announce_reading(system.path, system.transcripts)
    if len(heard) > len(hypotheses or [reference]):
        names = names or hypothesis_fields  # several columns of one file
    system_names = _system_names([system.path for system in heard], names)
    systems = {name: system.transcripts for name, system in zip(system_names, heard, strict=True)}
    use_gpu(gpu_id)
    result = score_asr(
        references,
        systems,
        nlp=Tagger(model, progress=True),
        lang=lang,
        protocol=protocol,
        raw=raw,
        reference_entities=reference_entities,
        label_map=labels,
        keywords=read_keywords(keywords, encoding) if keywords else None,
        seed=seed,
        drop_fillers=drop_fillers,
        fold_erhua=fold_erhua,
        equivalents=read_equivalents(equivalents) if equivalents else (),
        by_speaker=by_speaker,
        groups=read_groups(groups) if groups else None,
    )
    if result.model == DEFAULT_MODEL and result.normaliser.lang != "zh":
        message = f"{DEFAULT_MODEL} is for Chinese. Name an English pipeline with --model."
        warnings.warn(message, InputWarning, stacklevel=1)
    renderers = (
        asr_page,
        asr_files.entities_csv,
        asr_files.utterances_csv,
        asr_files.confusions_csv,
        asr_files.hotwords,
    )
    write_together(
        {path: make(result) for path, make in zip(outputs, renderers, strict=True) if path}
    )
    tables = None if as_json else lambda: format_asr(result, top=top)
    print_and_require(tables, result.to_dict, limits, "systems")


def _system_names(paths: Sequence[Path], given: Sequence[str] | None) -> Sequence[str]:
    """The shortest names that tell the systems apart: `a/text` and `b/text` are `a` and `b`."""
    if given:
        if len(set(given)) != len(given) or len(given) != len(paths):
            raise InputError(f"give --name {len(paths)} times, with another name for each HYP.")
        return given
    full = [path.absolute() for path in paths]
    full = [path.parent if path.name in _PLAIN_NAMES else path for path in full]
    choices = (
        [path.name if path.is_dir() else path.stem for path in full],
        [path.name for path in full],
        [f"{path.parent.name}/{path.name}" for path in full],
        [str(path) for path in paths],
        [f"{path} ({number})" for number, path in enumerate(paths, 1)],
    )
    return next(names for names in choices if len(set(names)) == len(names) and all(names))
