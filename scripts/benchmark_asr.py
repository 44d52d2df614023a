"""Time ASR scoring on AISHELL beside jiwer's CER, and score one very long pair.

Run `python -m scripts.benchmark_asr AISHELL_NER AISHELL_ASR`, with the folders of the two corpora.
Times are CPU time, the best of several interleaved runs, without start-up. Only the last job
reads a file.
"""

import gc
import json
import random
import resource
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import jiwer
import typer

from ncner_spacy.asr import read_transcripts, score_asr, score_pairs
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import to_docs
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.report.table import format_table

LONG_PAIR = 200_000


def with_entities(hypotheses: Sequence[Record], references: Sequence[Record]) -> list[Record]:
    """Give each hypothesis the entities of its reference, at the same offsets where they fit."""
    gold = {record.id: record.spans or () for record in references}
    return [
        Record(
            record.text, tuple(e for e in gold[record.id] if e.end <= len(record.text)), record.id
        )
        for record in hypotheses
    ]


def best_times(jobs: dict[str, Callable[[], object]], runs: int) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(runs + 1):
        for name, job in jobs.items():
            gc.collect()
            started = time.process_time()
            job()
            times[name].append(time.process_time() - started)
    return {name: min(seconds[1:]) for name, seconds in times.items()}


def long_pair(references: Sequence[Record]) -> dict[str, float]:
    """The references joined and repeated, against a copy with 5% of its characters changed."""
    joined = "".join(record.text for record in references)
    text = (joined * (LONG_PAIR // len(joined) + 1))[:LONG_PAIR]
    draw = random.Random(0)
    changes = [lambda c: "", lambda c: draw.choice(joined), lambda c: c + draw.choice(joined)]
    heard = "".join(draw.choice(changes)(c) if draw.random() < 0.05 else c for c in text)
    spans = tuple(Entity(start, start + 3, "PER") for start in range(0, LONG_PAIR - 1000, 30))
    started = time.process_time()
    score = score_pairs([(Record(text, spans), Record(heard, spans))], raw=True)
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return {"edits": score.edits, "seconds": round(seconds, 2), "peak_mb": round(megabytes)}


def main(
    aishell_ner: Path,
    aishell_asr: Path,
    runs: int = 5,
    output: Path = Path("metrics/benchmark_asr.json"),
) -> None:
    reference_file = aishell_ner / "aishell_ner_transcript.test.txt"
    references = read_transcripts(reference_file)
    heard = read_transcripts(aishell_asr / "attention_rescoring" / "text")
    by_id = {record.id: record for record in with_entities(heard, references)}
    hypotheses = [by_id[record.id] for record in references]
    long = long_pair(references)
    texts = [record.text for record in references], [record.text for record in hypotheses]
    docs = list(to_docs(references)), list(to_docs(hypotheses))

    def score(ours: Sequence, theirs: Sequence, raw: bool = True) -> object:
        [system] = score_asr(ours, {"wenet": theirs}, raw=raw).systems
        return system.error_rate, system.overall, system.damaged

    jobs = {
        "jiwer.cer": lambda: jiwer.cer(*texts),
        "scoring": lambda: score(references, hypotheses),
        "scoring, standard normalisation": lambda: score(references, hypotheses, raw=False),
        "scoring, from Doc objects": lambda: score(*docs),
        "scoring, with intervals": lambda: score_asr(
            references, {"wenet": hypotheses}, raw=True
        ).to_dict(),
        "reading the reference": lambda: read_transcripts(reference_file),
    }
    seconds = best_times(jobs, runs)
    rows = [[job, f"{s:.3f}", f"{s / seconds['jiwer.cer']:.1f}"] for job, s in seconds.items()]
    print(format_table(["Job", "CPU seconds", "Times jiwer"], rows))
    print(f"A pair of {LONG_PAIR:,} characters: {long}")
    write_atomic(output, json.dumps({"seconds": seconds, "long_pair": long}, indent=2))


if __name__ == "__main__":
    typer.run(main)
