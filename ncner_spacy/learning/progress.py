"""spaCy's table of scores, with a progress bar that estimates the time left in the whole run."""

import sys
from collections.abc import Callable
from typing import IO, Any

from spacy.language import Language
from spacy.training.loggers import console_logger_v3
from tqdm import tqdm

STEPS_DONE = "ncner_steps_done"

LogStep = Callable[[dict[str, Any] | None], None]


def set_up_progress(
    nlp: Language, stdout: IO[str] = sys.stdout, stderr: IO[str] = sys.stderr, *, steps: int
) -> tuple[LogStep, Callable[[], None]]:
    """A spaCy logger for a run of `steps` steps: a function for each step, and one for the end."""
    log_scores, finish = console_logger_v3(progress_bar=None)(nlp, stdout, stderr)
    interval = 1 if stderr.isatty() else 60
    bar = tqdm(
        total=steps or None,
        desc="Training",
        unit="step",
        file=stderr,
        smoothing=0,
        mininterval=interval,
        maxinterval=interval,
    )

    def log_step(info: dict[str, Any] | None) -> None:
        bar.update()
        # Saved with each checkpoint, so that an interrupted run knows where it stood.
        nlp.meta[STEPS_DONE] = nlp.meta.get(STEPS_DONE, 0) + 1
        if info is not None:
            with tqdm.external_write_mode(file=stderr):
                log_scores(info)
                stdout.flush()

    def finalize() -> None:
        bar.close()
        finish()

    return log_step, finalize
