"""The public functions `redact` and `redact_file`."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from ...core.doc_entities import shown_rows
from ...core.errors import InputError, locate, quote
from ...files.atomic import write_atomic
from ...files.column_names import list_names
from ...files.editing.cells import Cell, Change, Item, Selection
from ...files.editing.opening import check_suffix, open_editable
from ...files.editing.workbook_files import WorkbookFile
from ...files.findings import warn
from ...files.overwrite_guard import check_outputs
from ...models.loading import FULL_MODEL, load_pipeline
from ...rules.cues.headings import column_label
from ..progress_bar import progress_bar
from .masks import Mask
from .model_spans import ModelSpans, scored_spans
from .policy import Policy
from .redaction_result import Redaction, RedactionSummary
from .redactor import Redactor, edits_of
from .tally import Tally

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


@overload
def redact(texts: "str | Doc", model: Any = ..., **options: Any) -> Redaction: ...
@overload
def redact(texts: "Iterable[str | Doc]", model: Any = ..., **options: Any) -> list[Redaction]: ...
def redact(  # type: ignore[misc]
    texts: "str | Doc | Iterable[str | Doc]",
    model: "Language | str | Path" = FULL_MODEL,
    *,
    labels: Collection[str] | None = None,
    mask: Mask = "pseudonym",
    threshold: float | Mapping[str, float] | None = None,
    force: Mapping[str, Collection[str]] | None = None,
    forbid: Collection[str] = (),
) -> Redaction | list[Redaction]:
    """Mask the personal details of a text. It is tuned for recall, and can still miss some.

    texts: One text or Doc, or several, which are quicker together. A Doc's own entities count too.
    model: Any pipeline, loaded or by name. The last that was named stays loaded.
    labels: Those to mask. By default PERSON, ADDRESS and the six that are found by pattern.
    mask: `[PERSON_1]`, with one number for one person throughout a text; `[PERSON]`; or `**`.
    threshold: The least score that is masked, for all labels or by label.
    force: By label, names to mask wherever they stand.
    forbid: Names never to mask.

    Returns a Redaction for one text, and a list of them for several.
    """
    from spacy.tokens import Doc

    redactor = _redactor(
        model, mask, labels=labels, threshold=threshold, force=force, forbid=forbid
    )
    several = isinstance(texts, Iterable) and not isinstance(texts, str | bytes | Doc)
    given: Any = texts if several else [texts]
    results = [own[0] for _, own in redactor(map(_item, given))]
    return results if several else results[0]


def redact_file(
    path: str | Path,
    output: str | Path,
    model: "Language | str | Path" = FULL_MODEL,
    *,
    columns: Sequence[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    labels: Collection[str] | None = None,
    mask: Mask = "pseudonym",
    threshold: float | Mapping[str, float] | None = None,
    force: Mapping[str, Collection[str]] | None = None,
    forbid: Collection[str] = (),
    progress: bool = False,
) -> RedactionSummary:
    """Write a copy of a text, JSON, CSV, TSV or Excel file in which only the details are masked.

    path, output: `-` is standard input or output. The input is never overwritten.
    columns: A table's columns to mask, or the keys of JSON, where the default is `text`.
    format: `text` for one text, `lines` for one on each line, `jsonl` or `table`. None detects it.
    encoding: Of the input, and so of the output. None detects it.
    progress: Show it on stderr during a long run.

    The other arguments are those of `redact`. Returns the counts, and the spans to review.
    """
    target = None if str(output) == "-" else Path(output)
    check_outputs([target], [None if str(path) == "-" else Path(path)])
    names = [columns] if isinstance(columns, str) else columns
    selection = Selection(names, lambda name: column_label(name) is not None)
    file = open_editable(path, selection, format=format, encoding=encoding)
    if target:
        check_suffix(file, Path(path), target)
    elif isinstance(file, WorkbookFile) and sys.stdout.isatty():
        raise InputError("a workbook cannot be printed.", path, remedy="Name a file with --output.")
    redactor = _redactor(
        model, mask, labels=labels, threshold=threshold, force=force, forbid=forbid
    )
    _warn_of_other_columns(file.items, redactor.thresholds, path)

    tally, changes = Tally(redactor.thresholds), []
    for item, results in progress_bar(redactor(file.items), len(file.items), shown=progress):
        tally.add(item, results)
        pairs = zip(item.cells, results, strict=True)
        changes += [Change(cell, edits_of(own.spans)) for cell, own in pairs if own.spans]
    if target:
        write_atomic(target, file.saved(changes))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(file.saved(changes))
        sys.stdout.buffer.flush()
    return tally.summary()


def _redactor(model: "Language | str | Path", mask: Mask, **choices: Any) -> Redactor:
    spans = ModelSpans(_loaded(str(model)) if isinstance(model, str | Path) else model)
    return Redactor(spans, Policy(spans.labels, **choices), mask)


@lru_cache(1)
def _loaded(name: str) -> "Language":
    return load_pipeline(name)


def _item(text: "str | Doc") -> Item:
    from spacy.tokens import Doc

    if isinstance(text, Doc):
        return Item(1, (Cell("", text.text, given=scored_spans(shown_rows(text))),))
    if not isinstance(text, str):
        raise InputError(f"redact takes texts and Docs, not {quote(text)}.")
    return Item(1, (Cell("", text),))


def _warn_of_other_columns(
    items: Iterable[Item], labels: Collection[str], path: str | Path
) -> None:
    columns = dict.fromkeys(cell.column for item in items for cell in item.beside)
    if left := [name for name in columns if column_label(name) in labels]:
        cause = (
            f"these columns seem to hold personal details, and are not masked: {list_names(left)}."
        )
        warn(locate(f"{cause} Add a --column for each.", path))
