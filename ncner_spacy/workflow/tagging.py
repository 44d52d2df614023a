"""Tag a stream of texts in order and in flat memory, in this process or in several."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.doc_entities import shown_rows
from ..core.errors import InputError
from ..core.extension import as_dicts
from ..core.threads import cores, set_thread_count
from ..files.name_lists import read_name_list, read_names
from ..models.loading import DEFAULT_MODEL, load_pipeline, use_gpu

if TYPE_CHECKING:
    from spacy.tokens import Doc

Spans = list[dict[str, Any]]
#: A text's spans, and how sure the model is of its least sure decision there.
Tagged = tuple[Spans, float]

# Candidates under this score say nothing about how unsure the model is.
_NEAR_MISS = 0.05


@dataclass(frozen=True)
class Job:
    """All that a process needs to set up its own pipeline."""

    model: str = DEFAULT_MODEL
    threshold: float | dict[str, float] | None = None
    force: Path | None = None
    forbid: Path | None = None
    #: Whether confidence also counts the candidates that nearly became entities.
    near_misses: bool = False
    gpu_id: int = -1
    threads: int | None = None
    #: The encoding of the two lists.
    encoding: str | None = None


def spans_of(doc: "Doc") -> Spans:
    """The whole pipeline's entities, as in `doc._.ncner`. Only the component's have scores."""
    return as_dicts(doc, shown_rows(doc))


class Tagger:
    def __init__(self, job: Job) -> None:
        from ..models.thresholds import scored_pipes, set_threshold

        if job.threads:
            set_thread_count(job.threads)
        use_gpu(job.gpu_id)
        self._job = job
        self._nlp = load_pipeline(job.model)
        set_threshold(self._nlp, job.threshold)
        self._pipes = scored_pipes(self._nlp)
        if job.force or job.forbid:
            self._add_lists()

    def __call__(self, texts: Sequence[str]) -> list[Tagged | InputError]:
        from ..models.thresholds import lowered

        limit = self._nlp.max_length
        fitting = [text if len(text) <= limit else "" for text in texts]
        found = near = self._run(fitting)
        if self._job.near_misses:
            with lowered(self._pipes, _NEAR_MISS):
                near = self._run(fitting)
        too_long = InputError(
            f"{self._job.model} reads at most {limit:,} characters.", remedy="Cut the text."
        )
        return [
            (spans, _confidence(spans, others)) if len(text) <= limit else too_long
            for text, spans, others in zip(texts, found, near, strict=True)
        ]

    def _run(self, texts: Sequence[str]) -> list[Spans]:
        # Without a zone, a word-level pipeline's vocabulary would grow with the input.
        with self._nlp.memory_zone():
            return [spans_of(doc) for doc in self._nlp.pipe(texts)]

    def _add_lists(self) -> None:
        if not self._pipes:
            raise InputError("--force and --forbid need a pipeline with an ncner component.")
        job = self._job
        labels = {label for pipe in self._pipes for label in pipe.labels}
        force = read_names(job.force, labels=labels, encoding=job.encoding) if job.force else {}
        forbid = (
            read_name_list(job.forbid, labels=labels, encoding=job.encoding) if job.forbid else []
        )
        for pipe in self._pipes:
            own = {label: names for label, names in force.items() if label in pipe.labels}
            pipe.lists.extend(own, [listed.name for listed in forbid])


def _confidence(found: Spans, candidates: Spans) -> float:
    kept = [span["score"] for span in found if span["score"] is not None]
    places = {(span["start"], span["end"]) for span in found}
    scored = (span for span in candidates if span["score"] is not None)
    dropped = [1 - s["score"] for s in scored if (s["start"], s["end"]) not in places]
    return round(min([1.0, *kept, *dropped]), 4)


def tag_batches(
    job: Job, batches: Iterable[Sequence[str]], processes: int = 1
) -> Iterator[list[Tagged | InputError]]:
    """The results of each batch in turn. Only a few batches are read ahead."""
    if processes == 1:
        yield from map(Tagger(job), batches)
        return
    shared = replace(job, threads=max(1, cores() // processes))
    pool = ProcessPoolExecutor(processes, get_context("spawn"))
    try:
        pending: deque[Future] = deque()
        for batch in batches:
            pending.append(pool.submit(_work, shared, batch))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


_worker: list[Tagger] = []


def _work(job: Job, texts: Sequence[str]) -> list[Tagged | InputError]:
    # Set up here and not in an initializer, whose errors would not reach the user.
    if not _worker:
        _worker.append(Tagger(job))
    return _worker[0](texts)
