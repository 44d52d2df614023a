"""Where the small model's time goes, on one thread, and the limit that its multiply-adds set."""

import json
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy

from ncner_spacy.core.threads import set_thread_count
from ncner_spacy.network.runtime import Session, import_runtime

from .tagging import load, seconds

_PASSES = 5
_OPERATORS = {"DynamicQuantizeLSTM": "BiLSTM", "MatMulIntegerToFloat": "int8 products"}
# These are read by row, and multiply nothing.
_TABLES = ("vectors.weight", "bigrams.weight", "widths.weight")
_BY_UNIT = ("encoder.", "network.finder.", "network.context.lstm.")


def _fastest(action: Callable[[], object]) -> float:
    return min(seconds(action) for _ in range(_PASSES))


def _record(model: Any, stage: str) -> list[dict[str, Any]]:
    """The inputs of each later call of one of the model's two sessions."""
    calls: list[dict[str, Any]] = []
    session = getattr(model, stage)

    def recording(**inputs: Any) -> Any:
        calls.append(inputs)
        return session(**inputs)

    setattr(model, stage, recording)
    return calls


def _operator_shares(graph: Any, weights: Any, calls: Sequence[dict[str, Any]]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        options = import_runtime().SessionOptions()
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/profile"
        session = Session(graph, weights, options)
        for inputs in calls:
            session(**inputs)
        events = json.loads(Path(session.runtime.end_profiling()).read_bytes())
    spent: Counter[str] = Counter()
    for event in (event for event in events if event["cat"] == "Node"):
        spent[_OPERATORS.get(event["args"]["op_name"], "other operators")] += event["dur"]
    return {name: time / spent.total() for name, time in spent.items()}


def measure_profile(model: str, texts: Sequence[str]) -> dict[str, Any]:
    """Microseconds a character for each step, and the multiply-adds that every character takes."""
    set_thread_count(1)
    nlp = load(model)
    pipe, texts = nlp.get_pipe("ncner"), texts[: nlp.batch_size]
    docs, predictor = [nlp.make_doc(text) for text in texts], pipe.predictor([])

    def cut() -> list[Any]:
        return [p for index, doc in enumerate(docs) for p in pipe.cut(pipe.units_of(doc), index)]

    passages, rows = cut(), pipe.predict(docs)
    network = _fastest(lambda: predictor.predict(passages))
    spent = {"Making Docs": _fastest(lambda: [*map(nlp.make_doc, texts)])}
    spent["Folding and cutting"] = _fastest(cut)
    spent["Writing entities"] = _fastest(lambda: pipe.set_annotations(docs, rows))
    whole = _fastest(lambda: [*nlp.pipe(texts)])
    spent["Decoding, and spaCy"] = whole - network - sum(spent.values())
    weights = pipe.fast_path.weights()
    for stage, graph in pipe.fast_path.graphs._asdict().items():
        session, calls = getattr(predictor.model, stage), _record(predictor.model, stage)
        predictor.predict(passages)
        running = _fastest(lambda: [session(**inputs) and None for inputs in calls])  # noqa: B023
        for name, share in _operator_shares(graph, weights, calls).items():
            spent[f"{stage}: {name}"] = share * running
        network -= running
    spent |= {"Lookups and candidates, in NumPy": network, "All": whole}
    characters = sum(map(len, texts))
    matrices = (w for n, w in weights.items() if n.startswith(_BY_UNIT) and not n.endswith(_TABLES))
    return {name: round(1e6 * time / characters, 1) for name, time in spent.items()} | {
        "Multiply-adds": sum(w.size for w in matrices if numpy.ndim(w) > 1)
    }
