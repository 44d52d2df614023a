"""The time and the peak memory of `ncner redact` and `ncner tag` on a large sheet.

python -m scripts.benchmark_sheets --rows 100000
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from ncner_spacy.corpus import read_corpus
from ncner_spacy.files.table_writing import csv_lines, xlsx_bytes
from ncner_spacy.models.loading import FULL_MODEL

from .redaction_rates import FOLDER

HEADER = ("工单号", "时间", "渠道", "内容")
JOBS = ("redact:csv", "redact:xlsx", "tag:csv", "tag:xlsx")


def rows(count: int) -> Iterator[tuple[str, ...]]:
    """The development texts over and over, each made distinct by its number."""
    texts = cycle(record.text for record in read_corpus(FOLDER / "dev.jsonl"))
    for number, text in enumerate(islice(texts, count)):
        yield f"{number:07}", "2026-03-01 10:00", "在线", f"{text}（第{number}条）"


def measure(arguments: Sequence[str | Path]) -> tuple[float, float]:
    """Seconds and megabytes of a whole process. Linux counts its memory in kilobytes."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "ncner_spacy", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--model", default=FULL_MODEL)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for job in options.jobs:
            command, kind = job.split(":")
            sheet, output = Path(folder, f"in.{kind}"), Path(folder, f"out.{kind}")
            if kind == "xlsx":
                sheet.write_bytes(xlsx_bytes(HEADER, rows(options.rows)))
            else:
                sheet.write_bytes("".join(csv_lines(HEADER, rows(options.rows))).encode())
            flags = ["--column", "内容", "-m", options.model, *["--to", kind] * (command == "tag")]
            seconds, megabytes = measure([command, sheet, "--output", output, *flags])
            print(f"{job}, {options.rows:,} rows: {seconds:.0f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
