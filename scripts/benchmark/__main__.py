"""Run on an idle machine: python -m scripts.benchmark small turns profile scaling bert training"""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from ncner_spacy.core.errors import InputError
from ncner_spacy.report.table import format_table, percent

from ..convert import read_splits
from ..running import run
from .profile import measure_profile
from .scaling import measure_command, measure_start
from .tagging import measure, measure_encoder, measure_in_turns

Job = tuple[str, Callable[..., dict[str, Any]], tuple[Any, ...]]
_PEER = "zh_core_web_md"


def _small(model: str, _bert: Path) -> Iterator[Job]:
    test = read_splits("msra")["test"]
    yield model, measure, (model, None, test, 7)
    if not find_spec(_PEER):
        raise InputError(f"Install the peer: python -m spacy download {_PEER}")
    yield _PEER, measure, (_PEER, None, test, 1)


def _turns(model: str, _bert: Path) -> Iterator[Job]:
    texts = [record.text for record in read_splits("msra")["test"][:2048]]
    yield f"{model} against {_PEER}", measure_in_turns, (model, _PEER, texts)


def _profile(model: str, _bert: Path) -> Iterator[Job]:
    yield "µs a character", measure_profile, (model, [r.text for r in read_splits("msra")["test"]])


def _bert(_model: str, bert: Path) -> Iterator[Job]:
    test = read_splits("resume")["test"]
    yield "NC on BERT", measure, (str(bert / "model-best"), "auto", test, 2)
    yield "NC on BERT, fp32", measure, (str(bert / "model-best"), "fp32", test, 1)
    yield "NC on BERT, int8", measure, (str(bert / "model-int8"), None, test, 2)
    yield "BERT alone", measure_encoder, (test, 2)
    yield "stock transformer + ner", measure, ("stock", None, test, 1)


def _training(_model: str, _bert: Path) -> Iterator[Job]:
    from .training import measure_training

    train = read_splits("resume")["train"]
    yield "NC, 4 layers frozen", measure_training, ("4", train, 8000)
    yield "NC, no layer frozen", measure_training, ("0", train, 8000)
    yield "stock transformer + ner", measure_training, ("stock", train, 3000)


def _scaling(model: str, _bert: Path) -> Iterator[Job]:
    texts = [record.text for record in read_splits("msra")["train"][:30_000]]
    yield "one sentence", measure_command, (model, texts[0], 1)
    for name, joint in (("lines", "\n"), ("one line", "")):
        for count in (3000, 30_000):
            yield (
                f"{count:,} sentences as {name}",
                measure_command,
                (model, joint.join(texts[:count]), 1),
            )
    yield "30,000 sentences as lines, 2 processes", measure_command, (model, "\n".join(texts), 2)
    yield "start-up", measure_start, ()


PARTS = {
    "small": _small,
    "turns": _turns,
    "profile": _profile,
    "bert": _bert,
    "training": _training,
    "scaling": _scaling,
}


def main(parts: list[str], model: str = "zh_ncner", bert: Path = Path("training/resume")) -> None:
    """PARTS are small, turns, profile, scaling, bert and training.

    BERT's folder has model-best and model-int8.
    """
    for part in parts:
        if part not in PARTS:
            raise InputError(f"There is no part {part}. Choose from {', '.join(PARTS)}.")
        results = {}
        for name, job, arguments in PARTS[part](model, bert):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                results[name] = fresh.submit(job, *arguments).result()
        keys = list(dict.fromkeys(key for result in results.values() for key in result))
        rows = [
            [name, *(percent(r.get(key), 2) if key == "f1" else r.get(key) for key in keys)]
            for name, r in results.items()
        ]
        print(format_table([part, *keys], rows), end="\n\n", flush=True)


if __name__ == "__main__":
    run(main)
