"""F1 of each learnt label of the full pipeline, on today's text."""

from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.models.loading import load_pipeline

from ..ready_made.data import load
from ..ready_made.scoring import f1_table, score_by_label
from ..running import run


def main(model: str = "zh_ncner_full") -> None:
    """Score every span of MODEL, the parts of an address too."""
    records = load("today", "test") + load("today", "rare")
    found = [
        [span._replace(label=span.label.replace("PERSON", "PER")) for span in shown_entities(doc)]
        for doc in load_pipeline(model).pipe(record.text for record in records)
    ]
    print(f1_table(score_by_label(found, records)))


if __name__ == "__main__":
    run(main)
