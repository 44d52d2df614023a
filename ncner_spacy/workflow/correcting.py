"""Repair misheard names, with an NC model to weigh each repair."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..asr.correction.names import Name, NameList
from ..asr.correction.repairing import DEFAULT_THRESHOLD, check_threshold, repair
from ..asr.correction.results import Corrected
from ..asr.correction.tagger_evidence import SpanJudge
from ..core.errors import InputError, quote
from ..core.records import Record
from ..models.loading import DEFAULT_MODEL, load_pipeline

if TYPE_CHECKING:
    from spacy.language import Language


def correct(
    transcripts: Iterable[str | Record],
    names: NameList | Iterable[str | Name],
    *,
    nlp: "Language | str | Path | None" = DEFAULT_MODEL,
    threshold: float = DEFAULT_THRESHOLD,
) -> list[Corrected]:
    """Write listed names where a recogniser heard something that sounds like them.

    transcripts: Texts, or records with ids, as `ncner_spacy.asr.read_transcripts` gives them.
    names: The names that may have been said. To call often, make them a NameList once.
    nlp: An NC pipeline, or its name or folder. None weighs sounds and wording alone.
    threshold: The least score of a repair, from 0 to 1. A lower one repairs more, and harms more.

    Returns a result for each transcript, in order. Raises InputError for bad input.
    """
    check_threshold(threshold)
    if isinstance(transcripts, str | Path | Record):
        raise InputError("`transcripts` is a list of texts or records.", remedy="Put yours in one.")
    if isinstance(names, str | Path):
        raise InputError(
            "`names` is a list of names.", remedy="Read a file with NameList.from_file."
        )
    records = [Record(each) if isinstance(each, str) else each for each in transcripts]
    for record in records:
        if not isinstance(record, Record):
            raise InputError(f"{quote(record)} is neither a text nor a record.")
    listed = names if isinstance(names, NameList) else NameList(names)
    judge = _judge(nlp) if nlp is not None and listed.chinese else None
    return list(repair(records, listed, judge, threshold))


def _judge(nlp: "Language | str | Path") -> SpanJudge:
    from .span_opinions import ModelJudge

    if isinstance(nlp, str | Path):
        return ModelJudge(_ready_made() if nlp == DEFAULT_MODEL else load_pipeline(nlp))
    return ModelJudge(nlp)


@cache
def _ready_made() -> "Language":
    """Kept, since a voice assistant calls `correct` once for each command."""
    return load_pipeline(DEFAULT_MODEL)
