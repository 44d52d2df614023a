"""F1 of each learnt label of the full pipeline, on today's text."""

from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.report.table import format_table, percent

from ..ready_made.data import load
from ..ready_made.scoring import score_by_label
from ..running import run


def main(model: str = "zh_ncner_full") -> None:
    """Score every span of MODEL, the parts of an address too."""
    records = load("today", "test") + load("today", "rare")
    found = [
        [span._replace(label=span.label.replace("PERSON", "PER")) for span in shown_entities(doc)]
        for doc in load_pipeline(model).pipe(record.text for record in records)
    ]
    scores = score_by_label(found, records)
    rows = [[label, one.tp + one.fn, percent(one.fscore)] for label, one in scores.items()]
    print(format_table(["Label", "Mentions", "F1"], rows))


if __name__ == "__main__":
    run(main)
