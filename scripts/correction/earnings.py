"""Repair Earnings-21, with the people and organisations of each call's reference as its list."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from ncner_spacy import InputWarning, Record, correct
from ncner_spacy.asr import Name, NameList, read_transcripts
from ncner_spacy.asr.correction.spoken_text import without_markers
from ncner_spacy.report.table import percent

from ..asr_experiment import EARNINGS21_SYSTEMS

LABELS = ("PERSON", "ORG")


def table(folder: Path) -> Iterator[Sequence[object]]:
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        references = {r.id: r for r in read_transcripts(folder / "transcripts" / "nlp_references")}
        names = NameList(
            Name(re.sub("'s$", "", call.text[start:end]), label, id=call.id)
            for call in references.values()
            for start, end, label in call.spans or ()
            if label in LABELS
        )
    yield "", *(f"{label} intact" for label in LABELS), "Repairs", "Word edits"
    for system, path in EARNINGS21_SYSTEMS.items():
        heard = read_transcripts(folder / "output" / path)
        results = correct(heard, names)
        before, after = (
            sum((_counts(references[each.id], each.text) for each in side), Counter[str]())
            for side in (heard, results)
        )
        rates = (
            " → ".join(percent(side[f"intact {label}"] / side[label]) for side in (before, after))
            for label in LABELS
        )
        repairs = sum(len(result.corrections) for result in results)
        yield system, *rates, repairs, f"{after['edits'] - before['edits']:+,}"


def _counts(reference: Record, hypothesis: str) -> Counter[str]:
    """Word edits, each label's mentions, and those whose every word is right in its place."""
    said, heard = (
        list(re.finditer(r"[^\W_]+", without_markers(text)))
        for text in (reference.text, hypothesis)
    )
    edits = Levenshtein.editops(*([word[0].lower() for word in words] for words in (said, heard)))
    wrong = {said[edit.src_pos].start() for edit in edits if edit.tag != "insert"}
    counts = Counter(edits=len(edits))
    for start, end, label in reference.spans or ():
        counts[label] += 1
        counts[f"intact {label}"] += wrong.isdisjoint(range(start, end))
    return counts
