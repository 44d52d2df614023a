"""Score the teacher, or a stage of the student, on today's text: as a whole and by fine label."""

from ncner_spacy.report.table import format_table, percent

from ..running import run
from .data import load, load_coarse
from .scoring import score, score_by_label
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
    rows = [[label, one.tp + one.fn, percent(one.fscore)] for label, one in scores.items()]
    print(format_table(["Label", "Mentions", "F1"], rows))


if __name__ == "__main__":
    run(main)
