"""The formats: how each is told, and what reads it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...core.errors import InputError, quote
from .formats import (
    aishell_text,
    aws,
    azure,
    biasing_tsv,
    deepgram,
    funasr,
    google,
    kaldi,
    lhotse,
    manifest,
    nist,
    plain,
    recogs,
    rev,
    seglst,
    sheet,
    subtitles,
    textgrid,
    trn,
    whisper_json,
    whisper_lines,
)
from .transcript import Transcript
from .transcript_file import TranscriptFile


class Format(NamedTuple):
    read: Callable[[TranscriptFile], Iterable[Transcript]]
    #: Whether a file is in this format. None for one that only its suffix or the user can name.
    claims: Callable[[TranscriptFile], bool] | None
    #: The suffixes by which a named format chooses among the files of a folder.
    suffixes: tuple[str, ...] = ()
    #: It can hold the references and the hypotheses together.
    both_sides: bool = False
    #: --reference-field and --hypothesis-field mean something in it.
    has_fields: bool = False


_JSON = ("json",)
#: The first format that claims a file reads it.
FORMAT_TABLE = {
    "aws": Format(aws.read_aws, aws.is_aws, _JSON),
    "azure": Format(azure.read_azure, azure.is_azure, _JSON, has_fields=True),
    "deepgram": Format(deepgram.read_deepgram, deepgram.is_deepgram, _JSON),
    "google": Format(google.read_google, google.is_google, _JSON),
    "lhotse": Format(lhotse.read_lhotse, lhotse.is_lhotse, has_fields=True),
    "seglst": Format(seglst.read_seglst, seglst.is_seglst, _JSON),
    "funasr": Format(funasr.read_funasr, funasr.is_funasr, (), True, True),
    "whisper": Format(whisper_json.read_whisper, whisper_json.is_whisper, _JSON),
    "jsonl": Format(manifest.read_manifest, lambda file: file.has_values, ("jsonl",), True, True),
    "vtt": Format(subtitles.read_subtitles, subtitles.is_vtt, ("vtt",)),
    "srt": Format(subtitles.read_subtitles, subtitles.is_srt, ("srt",)),
    "textgrid": Format(
        textgrid.read_textgrid, textgrid.is_textgrid, ("textgrid",), has_fields=True
    ),
    "nlp": Format(rev.read_nlp, rev.is_nlp, ("nlp",)),
    "whisper-printed": Format(whisper_lines.read_printed, whisper_lines.is_printed),
    "whisper-tsv": Format(
        whisper_lines.read_whisper_table, whisper_lines.is_whisper_table, ("tsv",)
    ),
    "recogs": Format(recogs.read_recogs, recogs.is_recogs, both_sides=True),
    "biasing": Format(biasing_tsv.read_biasing, biasing_tsv.is_biasing, ("tsv",)),
    "sheet": Format(sheet.read_sheet, sheet.is_sheet, ("csv", "tsv", "xlsx"), True, True),
    "stm": Format(nist.read_stm, nist.is_stm, ("stm",)),
    "ctm": Format(nist.read_ctm, nist.is_ctm, ("ctm",)),
    "trn": Format(trn.read_trn, trn.is_trn, ("trn",)),
    "dialogue": Format(plain.read_dialogue, plain.is_dialogue, ("txt",)),
    "aishell-ner": Format(aishell_text.read_aishell, aishell_text.is_aishell),
    "kaldi": Format(kaldi.read_kaldi, kaldi.has_ids),
    "text": Format(plain.read_plain, lambda file: True, ("txt",)),
    "lines": Format(plain.read_numbered_lines, None),
    "spacy": Format(manifest.read_docbin, None, ("spacy",)),
}
FORMATS = tuple(sorted(FORMAT_TABLE))

_ALIASES = {"aishell": "aishell-ner", "docbin": "spacy", "plain": "text", "txt": "text"}
_ALIASES |= {"nemo": "jsonl", "json": "jsonl", "icefall": "recogs", "sclite": "trn"}
_ALIASES |= dict.fromkeys(("csv", "tsv", "xlsx", "excel", "speechcolab"), "sheet")
_OWN_SUFFIX = ("ctm", "nlp", "spacy", "srt", "stm", "textgrid", "trn", "vtt")


def format_name(given: str | None) -> str | None:
    name = given and _ALIASES.get(given.lower(), given.lower())
    if name and name not in FORMATS:
        remedy = f"Use one of {', '.join(FORMATS)}."
        raise InputError(f"{quote(given)} is not a transcript format.", remedy=remedy)
    return name or None


def detect(file: TranscriptFile) -> str:
    if file.suffix in _OWN_SUFFIX:
        return file.suffix
    if file.is_workbook:
        return "sheet"
    name = next(name for name, row in FORMAT_TABLE.items() if row.claims and row.claims(file))
    # A header that has no known name is no speech either.
    if file.suffix == "csv" and name in ("dialogue", "text") and file.text.strip():
        return "sheet"
    return name
