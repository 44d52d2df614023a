"""Run any pipeline over texts, and collect its entities and their scores."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import TYPE_CHECKING, NamedTuple

from ..core.doc_entities import shown_rows
from ..core.errors import InputError
from ..core.han import HAN_CHAR
from ..core.labels import LabelMap, map_label
from ..core.records import Entity, Record, judged
from .thresholds import lowered, scored_pipes

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

#: The lowest threshold that the curve and the calibration look at.
FLOOR = 0.05

#: One text's entities, each with its score where the pipeline gives one.
Found = dict[Entity, float | None]


class Predictions(NamedTuple):
    """Each text's entities, at two thresholds."""

    #: What the pipeline returns at its own threshold.
    kept: list[Found]
    #: What it returns with the threshold lowered.
    candidates: list[Found]


def pipeline_name(nlp: "Language") -> str:
    """The name that the pipeline's package has or would have, such as `zh_ncner`."""
    return f"{nlp.meta['lang']}_{nlp.meta['name']}"


def run_pipeline(
    nlp: "Language",
    records: Iterable[Record],
    *,
    label_map: LabelMap | None = None,
    keep_tokens: bool = False,
    progress_total: int | None = None,
) -> Iterator[Found]:
    """Stream each text's entities. The pipeline never sees the gold ones."""
    from tqdm import tqdm

    fed, expected = tee(records)
    docs = nlp.pipe(_model_input(nlp, record, keep_tokens) for record in fed)
    quiet = None if progress_total else True  # None: only where stderr is a terminal
    shown = tqdm(docs, total=progress_total, unit=" texts", leave=False, disable=quiet)
    for record, doc in zip(expected, shown, strict=True):
        if doc.text != record.text:
            raise InputError(
                "the pipeline changed this text, so its offsets cannot be compared.",
                record.path,
                record.line,
                remedy="Use a tokeniser that keeps the text as it is.",
            )
        found = _found(doc, label_map)
        if record.unknown:
            found = {e: found[e] for e in judged(found, record.spans or (), record.unknown)}
        yield found


def predict(
    nlp: "Language",
    records: Sequence[Record],
    *,
    label_map: LabelMap | None,
    keep_tokens: bool,
    progress: bool,
) -> Predictions:
    """Run `nlp` on the records' texts, at its own threshold and at FLOOR. See `run_pipeline`."""

    def run() -> list[Found]:
        total = len(records) if progress else None
        found = run_pipeline(
            nlp, records, label_map=label_map, keep_tokens=keep_tokens, progress_total=total
        )
        return list(found)

    pipes = scored_pipes(nlp)
    if not pipes:
        kept = run()
        return Predictions(kept, kept)
    own = pipes[0].threshold
    # A weak candidate could take the place of another component's entity, or of a further mention.
    shared = sum(_sets_entities(nlp, name) for name in nlp.pipe_names) > 1
    shared |= any(nlp.get_pipe_config(name).get("consistent") for name in nlp.pipe_names)
    if shared or len(pipes) > 1 or not isinstance(own, int | float):
        kept = run()
        with lowered(pipes, FLOOR):
            return Predictions(kept, run())
    # Decoding is greedy by score, so a span under the threshold never displaces one above it.
    with lowered(pipes, min(own, FLOOR)):
        candidates = run()
    kept = [{e: s for e, s in found.items() if s is None or s >= own} for found in candidates]
    return Predictions(kept, candidates)


def _found(doc: "Doc", label_map: LabelMap | None) -> Found:
    # Of entities that the map makes the same, the best score comes last and stays.
    return {
        Entity(start, end, new): score
        for start, end, label, score, _ in sorted(shown_rows(doc), key=lambda row: row[3] or 0)
        if (new := map_label(label, label_map))
    }


def _sets_entities(nlp: "Language", name: str) -> bool:
    """A component that does not say what it assigns may."""
    assigns = nlp.get_pipe_meta(name).assigns
    return not assigns or "doc.ents" in assigns


def _model_input(nlp: "Language", record: Record, keep_tokens: bool) -> "str | Doc":
    from spacy.tokens import Doc
    from spacy.util import get_words_and_spaces

    text = record.text
    if len(text) > nlp.max_length:
        raise InputError(
            f"a text has {len(text):,} characters, and the pipeline takes {nlp.max_length:,}.",
            record.path,
            record.line,
            remedy="Split it into paragraphs or sentences.",
        )
    # A Chinese corpus's tokens are characters, or another segmenter's words.
    if not (keep_tokens and record.tokens) or nlp.lang == "zh" or HAN_CHAR.search(text):
        return text
    try:
        words, spaces = get_words_and_spaces([text[a:b] for a, b in record.tokens], text)
    except ValueError as error:
        raise InputError(
            "the corpus's tokens do not cover this text.",
            record.path,
            record.line,
            remedy="Pass --retokenize.",
        ) from error
    return Doc(nlp.vocab, words=words, spaces=spaces)
