"""Where the small model's time goes, on one thread, and the limit that its multiply-adds set."""

import json
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from ncner_spacy.core.threads import set_thread_count
from ncner_spacy.network.runtime import Session, import_runtime

from .tagging import load, seconds

_ROUNDS = 7
_OPERATORS = {"DynamicQuantizeLSTM": "BiLSTM", "MatMulIntegerToFloat": "int8 products"}
# These are read by row, and multiply nothing.
_TABLES = ("vectors.weight", "bigrams.weight", "widths.weight")
_BY_UNIT = ("encoder.", "network.finder.", "network.context.lstm.")


def _fastest(actions: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """They take turns, so that a busy moment of the machine does not fall on one of them."""
    rounds = [{name: seconds(action) for name, action in actions.items()} for _ in range(_ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in actions}


class _Replay:
    """Stands in for a session. It keeps each call, and gives the same outputs when they recur."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.inputs: list[dict[str, Any]] = []
        self._outputs: list[Any] = []
        self._recorded: Iterator[Any] | None = None

    def __call__(self, **inputs: Any) -> Any:
        if self._recorded:
            return next(self._recorded)
        self.inputs.append(inputs)
        self._outputs.append(self.session(**inputs))
        return self._outputs[-1]

    def stop_recording(self) -> None:
        self._recorded = cycle(self._outputs)

    def run(self) -> None:
        for inputs in self.inputs:
            self.session(**inputs)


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
    graphs, weights = pipe.fast_path.graphs._asdict(), pipe.fast_path.weights()
    stages = {stage: _Replay(getattr(predictor.model, stage)) for stage in graphs}
    vars(predictor.model).update(stages)
    predictor.predict(passages)
    for replay in stages.values():
        replay.stop_recording()
    spent = _fastest(
        {
            "Making Docs": lambda: [*map(nlp.make_doc, texts)],
            "Folding and cutting": cut,
            "Lookups and candidates, in NumPy": lambda: predictor.predict(passages),
            "Writing entities": lambda: pipe.set_annotations(docs, rows),
            "Decoding, and spaCy": lambda: [*nlp.pipe(texts)],
            **{stage: replay.run for stage, replay in stages.items()},
        }
    )
    running = {stage: spent.pop(stage) for stage in stages}
    # That pass did the other four steps too.
    spent["Decoding, and spaCy"] -= sum(spent.values()) - spent["Decoding, and spaCy"]
    for stage, replay in stages.items():
        for name, share in _operator_shares(graphs[stage], weights, replay.inputs).items():
            spent[f"{stage}: {name}"] = share * running[stage]
    spent["All"] = sum(spent.values())
    characters = sum(map(len, texts))
    matrices = (w for n, w in weights.items() if n.startswith(_BY_UNIT) and not n.endswith(_TABLES))
    return {name: round(1e6 * time / characters, 1) for name, time in spent.items()} | {
        "Multiply-adds": sum(w.size for w in matrices if w.ndim > 1)
    }
