"""How much `redact` leaks and how much else it masks, on assets/redaction.

python -m scripts.redaction_rates dev --threshold 0.02 0.05 0.1 --errors
python -m scripts.redaction_rates test
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ncner_spacy import Record, Redaction, redact
from ncner_spacy.corpus import read_corpus
from ncner_spacy.models.loading import FULL_MODEL
from ncner_spacy.report.table import format_table, percent, printable

FOLDER = Path(__file__).parents[1] / "assets" / "redaction"
HEADLINE = ("PERSON", "ADDRESS")


@dataclass
class Rates:
    """A detail leaks if any one of its letters, digits or Chinese characters is left."""

    details: Counter[str] = field(default_factory=Counter)
    leaked: Counter[str] = field(default_factory=Counter)
    others: int = 0
    others_masked: int = 0
    errors: list[str] = field(default_factory=list)

    def add(self, record: Record, result: Redaction) -> None:
        text = record.text
        masked = {at for span in result.spans for at in range(span.start, span.end)}
        others = set(range(len(text)))
        faults = []
        for start, end, label in record.spans or ():
            others -= set(range(start, end))
            self.details[label] += 1
            if any(text[at].isalnum() and at not in masked for at in range(start, end)):
                self.leaked[label] += 1
                faults.append(f"leaks {text[start:end]}")
        self.others += len(others)
        self.others_masked += len(others & masked)
        for span in result.spans:
            if others.intersection(range(span.start, span.end)):
                faults.append(f"masks {span.text} as {span.label} at {span.score}")
        if faults:
            self.errors.append(printable(f"{record.id}: {'; '.join(faults)}: {result.text}"))

    def rows(self) -> Iterator[tuple[str, int, int, str]]:
        groups = {"people and addresses": HEADLINE} | {label: (label,) for label in self.details}
        for name, labels in groups.items():
            total, left = (sum(c[label] for label in labels) for c in (self.details, self.leaked))
            yield f"leaked: {name}", left, total, percent(left / total)
        share = percent(self.others_masked / self.others)
        yield "masked: other characters", self.others_masked, self.others, share


def measure(records: Sequence[Record], results: Sequence[Redaction]) -> Rates:
    rates = Rates()
    for record, result in zip(records, results, strict=True):
        rates.add(record, result)
    return rates


def main(args: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["dev", "test"], help="Tune on dev alone.")
    parser.add_argument("--model", default=FULL_MODEL)
    parser.add_argument(
        "--threshold", type=float, nargs="+", default=[None], help="For people and addresses."
    )
    parser.add_argument("--errors", action="store_true", help="List each text that has one.")
    options = parser.parse_args(args)
    records = list(read_corpus(FOLDER / f"{options.split}.jsonl"))
    for threshold in options.threshold:
        least = None if threshold is None else dict.fromkeys(HEADLINE, threshold)
        results = redact([record.text for record in records], options.model, threshold=least)
        rates = measure(records, results)
        header = [f"{options.split}, threshold {threshold or 'default'}", "count", "of", "%"]
        print(format_table(header, rates.rows()), *rates.errors * options.errors, "", sep="\n")


if __name__ == "__main__":
    main()
