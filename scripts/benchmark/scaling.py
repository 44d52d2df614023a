"""How the `ncner` command's time and memory grow, and what starting it costs."""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from .tagging import peak_megabytes, seconds

_IMPORT = (
    "import spacy, time; start = time.perf_counter(); import ncner_spacy.pipeline.registry; "
    "print(time.perf_counter() - start)"
)


def _ncner(*arguments: str | Path) -> float:
    command = [sys.executable, "-m", "ncner_spacy", *arguments]
    return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


def measure_command(model: str, text: str, processes: int) -> dict[str, Any]:
    """A whole `ncner tag` process, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        path.write_text(text, encoding="utf-8")
        spent = _ncner("tag", path, "--model", model, "--processes", str(processes))
    peak = peak_megabytes(resource.RUSAGE_CHILDREN)
    return {"chars": len(text), "seconds": round(spent, 1), "peak_mb": peak}


def measure_start() -> dict[str, Any]:
    return {
        "help_seconds": round(statistics.median(_ncner("--help") for _ in range(5)), 3),
        "entry_point_seconds": round(
            float(subprocess.check_output([sys.executable, "-c", _IMPORT])), 3
        ),
    }
