"""Label Studio's JSON and JSON-MIN exports, and its import file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ...core.errors import quote
from ...core.records import Record
from ...files.findings import Malformed, Source
from ...files.json_text import expect
from .drafts import Draft, Mark, fold_keys, make_mark, other_keys, parse_id
from .text_fields import choose_field, proven_field

_LABEL_KEYS = {"labels", "hypertextlabels", "paragraphlabels", "taxonomy"}
#: What JSON-MIN puts beside the task's own fields.
_ROW_KEYS = ("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time")


def read_label_studio(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    data, marks = _contents(value, source, line)
    is_task = isinstance(value.get("data"), dict)
    name = parse_id(value["data"].get("id", value.get("id")) if is_task else value.get("id"))
    field = choose_field(data, marks or [], source.text_field)
    extra = {key: item for key, item in data.items() if key != field}
    if is_task and value.get("meta"):
        extra.setdefault("meta", value["meta"])
    text = expect(data[field], str, "the task's text")
    yield Draft(text, marks, name, line=line, from_browser=True, extra=extra, is_answer=not is_task)


def _contents(
    value: dict[str, Any], source: Source, line: int | None
) -> tuple[dict[str, Any], list[Mark] | None]:
    """The fields that the user imported, and the spans."""
    if isinstance(value.get("data"), dict):
        data = {key: item for key, item in value["data"].items() if key != "id"}
        regions = _regions(value, source, line)
    else:
        lists = [key for key in value if is_region_list(value[key])]
        data = other_keys(value, [*_ROW_KEYS, *lists])
        # A list under `Label` is there twice, since the keys are folded.
        regions = [region for key in lists if key == key.strip().lower() for region in value[key]]
        if not regions and value.get("annotation_id") in (None, ""):
            regions = None
    return data, None if regions is None else [m for region in regions for m in _marks(region)]


def is_label_studio(value: dict[str, Any]) -> bool:
    if isinstance(value.get("data"), dict) and "text" not in value:
        return True
    return "annotation_id" in value or any(map(is_region_list, value.values()))


def is_region_list(value: Any) -> bool:
    """JSON-MIN keeps the spans under the name that the project gave to its Labels tag."""
    return isinstance(value, list) and any(
        isinstance(region, dict) and ("labels" in region or "startOffset" in region)
        for region in value
    )


def text_field(values: Iterable[Any]) -> str | None:
    """The field that a file's spans show to be the text, for the tasks that have no spans."""
    votes: Counter[str] = Counter()
    for value in values:
        if isinstance(value, dict) and is_label_studio(value):
            with suppress(Malformed):  # It is reported when the task is read.
                data, marks = _contents(fold_keys(value), Source(), None)
                votes.update(filter(None, [proven_field(data, marks or [])]))
    return max(votes, key=votes.__getitem__, default=None)


def _regions(task: dict[str, Any], source: Source, line: int | None) -> list[Any] | None:
    """The spans of the annotation that counts, or None where no one has annotated the task."""
    given = expect(task.get("annotations") or task.get("completions") or [], list, '"annotations"')
    done = [a for a in given if not expect(a, dict, "an annotation").get("was_cancelled")]
    if not given and task.get("predictions") and {"annotations", "completions"} & {*task}:
        cause = "no one has reviewed the task's prediction, so it is not annotated."
        source.warn("left-out", cause, "Submit the task in Label Studio.", line)
    elif not given:  # an import file
        predictions = expect(task.get("predictions") or [], list, '"predictions"')
        done = [p for p in predictions if isinstance(p, dict)]
        if done:
            cause = "the task has no annotation, so its prediction is read."
            source.warn("prediction", cause, "Review it in Label Studio.", line)
    elif not done:
        cause = "the task was skipped, so it is not annotated."
        source.warn("left-out", cause, "Annotate it in Label Studio.", line)
    if not done:
        return None
    answers = [_values(a) for a in [a for a in done if a.get("ground_truth")] or done]
    if len({frozenset(m[:3] for v in answer for m in _marks(v)) for answer in answers}) > 1:
        cause = f"the task has {len(answers)} annotations that differ."
        source.fault("annotations-differ", cause, "Mark one as ground truth", "take the last", line)
    return answers[-1]


def _values(annotation: dict[str, Any]) -> list[Any]:
    results = [
        expect(r, dict, "a result") for r in expect(annotation.get("result"), list, "result")
    ]
    values = [result.get("value") for result in results]
    spans = [v for v in values if isinstance(v, dict) and "start" in v]
    # A comment or a rating on a span is a second result with the same offsets and no labels.
    return [v for v in spans if _LABEL_KEYS & {*v}]


def _marks(region: Any) -> list[Mark]:
    region = expect(region, dict, "a span")
    if "startOffset" in region:
        cause = "a span is placed by its node, as in a HyperText or Paragraphs export."
        raise Malformed(cause, "Annotate plain text under a Text tag")
    labels = region.get("labels")
    if not labels:
        raise Malformed(f"the span {quote(region)} has no labels.", "Label it with a Labels tag")
    return [
        make_mark(region.get("start"), region.get("end"), label, region.get("text"))
        for label in ([labels] if isinstance(labels, str) else expect(labels, list, '"labels"'))
    ]


def to_label_studio(
    record: Record, scores: Sequence[float] | None = None, *, model: str | None = None
) -> dict[str, Any]:
    """Return a record as one task of a Label Studio import file, with its spans as a prediction.

    scores: One for each span. The lowest is the task's, by which Label Studio can sort.
    model: The prediction's `model_version`.
    The record's id and other keys go under `data`, beside its text.
    """
    data = {"text": record.text} | ({} if record.id is None else {"id": record.id})
    data |= other_keys(dict(record.extra), ("id", "text"))
    if record.spans is None:
        return {"data": data}
    results: list[dict[str, Any]] = [
        {
            "id": f"span{number}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {
                "start": start,
                "end": end,
                "text": record.text[start:end],
                "labels": [label],
            },
        }
        for number, (start, end, label) in enumerate(record.spans)
    ]
    prediction: dict[str, Any] = {"model_version": model or "ncner", "result": results}
    if scores is not None:
        for result, score in zip(results, scores, strict=True):
            result["score"] = float(score)
        prediction["score"] = float(min(scores, default=1.0))
    return {"data": data, "predictions": [prediction]}
