"""Label Studio's JSON and JSON-MIN exports, and its import file."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.errors import quote
from ...core.records import Record
from ...files.findings import Malformed, Source
from ...files.json_text import expect
from .drafts import Draft, Mark, make_mark, parse_id


def read_label_studio(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    data = value.get("data")
    if isinstance(data, dict):
        name = parse_id(data.get("id", value.get("id")))
        regions = _regions(value, source, line)
    else:
        data, name = value, parse_id(value.get("id"))
        regions = [region for key in value if is_region_list(value[key]) for region in value[key]]
        if not regions and "annotation_id" not in value:
            regions = None
    marks = None if regions is None else [mark for region in regions for mark in _marks(region)]
    yield Draft(_text(data, marks or []), marks, name, line=line, from_browser=True)


def is_region_list(value: Any) -> bool:
    """JSON-MIN keeps the spans under the name that the project gave to its Labels tag."""
    return isinstance(value, list) and any(isinstance(v, dict) and "labels" in v for v in value)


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
    return [v for v in spans if {"labels", "hypertextlabels", "paragraphlabels", "taxonomy"} & {*v}]


def _marks(region: Any) -> list[Mark]:
    region = expect(region, dict, "a span")
    labels = region.get("labels")
    if not labels:
        raise Malformed(f"the span {quote(region)} has no labels.", "Label it with a Labels tag")
    return [
        make_mark(region.get("start"), region.get("end"), label, region.get("text"))
        for label in ([labels] if isinstance(labels, str) else expect(labels, list, '"labels"'))
    ]


def _text(data: dict[str, Any], marks: Sequence[Mark]) -> str:
    """The field `text`, or else the one field that can be the text."""
    fields = {key: item for key, item in data.items() if isinstance(item, str) and key != "id"}
    holding = [k for k, item in fields.items() if all((m.text or "") in item for m in marks)]
    if "text" in fields and ("text" in holding or len(holding) != 1):
        holding = ["text"]
    if not fields:
        raise Malformed('the task has no text. It should be a string under "data".')
    if len(holding) != 1:
        cause = f"it is not clear which of the fields {quote(list(data), 80)} is the task's text."
        raise Malformed(cause, 'Name that field "text"')
    return expect(fields[holding[0]], str, "the task's text")


def to_label_studio(
    record: Record, scores: Sequence[float] | None = None, *, model: str | None = None
) -> dict[str, Any]:
    """One task of a Label Studio import file, with the record's spans as a prediction.

    `scores` has one score for each span. The lowest is the task's, by which Label Studio can sort.
    """
    data = {"text": record.text} | ({} if record.id is None else {"id": record.id})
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
