"""Score the teacher, or a stage of the student, on today's text: as a whole and by fine label."""

from ..running import run
from .data import load, load_coarse
from .scoring import f1_table, score, score_by_label
from .span_model import RUNS
from .student import load_student
from .teacher import load_teacher


def main(stage: str) -> None:
    """STAGE names weights under training/ready-made, such as teacher-today."""
    model = (load_teacher if stage.startswith("teacher") else load_student)(RUNS / f"{stage}.pt")
    test = load_coarse("today", "test")
    records = load("today", "test") + load("today", "rare")
    scores = {
        "PER, LOC and ORG": score(model.entities([record.text for record in test]), test),
        **score_by_label(model.entities([record.text for record in records], fine=True), records),
    }
    print(f1_table(scores))


if __name__ == "__main__":
    run(main)
