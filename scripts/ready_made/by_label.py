"""Score the teacher, or a stage of the student, on today's text: as a whole and by fine label."""

from dataclasses import replace

from ncner_spacy.report.table import format_table, percent

from ..running import run
from .data import load, load_coarse
from .labels import FINE, UNSURE
from .scoring import score
from .span_model import RUNS
from .student import load_student
from .teacher import load_teacher


def main(stage: str) -> None:
    """STAGE names weights under training/ready-made, such as teacher-today."""
    model = (load_teacher if stage.startswith("teacher") else load_student)(RUNS / f"{stage}.pt")
    test = load_coarse("today", "test")
    whole = score(model.entities([record.text for record in test]), test)
    rows = [["PER, LOC and ORG", whole.tp + whole.fn, percent(whole.fscore)]]
    records = load("today", "test") + load("today", "rare")
    found = model.entities([record.text for record in records], fine=True)
    for label in FINE:
        gold = [
            replace(r, spans=tuple(s for s in r.spans or () if s.label in (label, UNSURE)))
            for r in records
        ]
        result = score(([s for s in spans if s.label == label] for spans in found), gold)
        rows.append([label, result.tp + result.fn, percent(result.fscore)])
    print(format_table(["Label", "Mentions", "F1"], rows))


if __name__ == "__main__":
    run(main)
