"""Tag a Ray Data dataset, with one pipeline for each actor."""

from typing import Any

from ..core.errors import InputError
from ..models.loading import DEFAULT_MODEL
from .tagging import Job, Tagger


def tag_dataset(
    dataset: Any,
    *,
    model: str = DEFAULT_MODEL,
    column: str = "text",
    threshold: float | dict[str, float] | None = None,
    actors: int = 1,
    threads: int = 1,
    batch_size: int = 512,
) -> Any:
    """Tag a Ray Data dataset.

    column: The column that holds the texts.
    model: A pipeline's name or folder, which must be on every node.
    threshold: The least score of an entity, for all labels or by label.
    actors, threads: How many pipelines run at once, and the cores that each reserves.
    batch_size: The rows that an actor gets at a time.
    Returns a lazy dataset with one more column, `spans`, which is null where the text is.
    """
    from ray.data import ActorPoolStrategy

    return dataset.map_batches(
        _Actor,
        fn_constructor_args=(Job(model, threshold, threads=threads), column),
        compute=ActorPoolStrategy(size=actors),
        num_cpus=threads,
        batch_size=batch_size,
        batch_format="pyarrow",
    )


class _Actor:
    def __init__(self, job: Job, column: str) -> None:
        self._job, self._column = job, column
        self._tagger: Tagger | None = None

    def __call__(self, table: Any) -> Any:
        import pyarrow as pa

        columns = table.column_names
        if self._column not in columns or "spans" in columns:
            raise InputError(
                f"The dataset needs a column {self._column!r} and none called 'spans', but it has "
                f"{', '.join(columns)}.",
                remedy="Name the text's column with `column`, or rename 'spans'.",
            )
        # Loaded here, since Ray would answer a failed constructor by starting the actor again.
        self._tagger = self._tagger or Tagger(self._job)
        texts = table[self._column].to_pylist()
        if not all(text is None or isinstance(text, str) for text in texts):
            raise InputError(f"The column {self._column!r} must hold strings.")
        spans = []
        for text, result in zip(texts, self._tagger([text or "" for text in texts]), strict=True):
            if isinstance(result, InputError):
                raise result
            spans.append(None if text is None else result[0])
        # Stated in full, so that a batch with no entities has the same schema as the others.
        fields = {"start": pa.int64(), "end": pa.int64(), "label": pa.string(), "text": pa.string()}
        span = pa.struct({**fields, "score": pa.float64(), "name_weight": pa.float64()})
        return table.append_column("spans", pa.array(spans, pa.list_(span)))
