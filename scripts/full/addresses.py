"""How many postal addresses a pipeline returns whole, each put in a sentence."""

from itertools import cycle

from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.models.thresholds import set_threshold
from ncner_spacy.report.table import format_table, percent

from ..running import run
from .sources import source_text

FRAMES = [("请寄到", "，谢谢。"), ("", ""), ("刚才说的那个是", "对吧"), ("地址：", " 明天上午送")]
#: The corpus's parts that reach a door, and those that are remarks and no part of an address.
DOORS = {"roadno", "subroadno", "houseno", "cellno", "roomno"}
REMARKS = {"redundant", "otherinfo", "person", "assist"}


def addresses(split: str) -> list[str]:
    found = []
    for block in source_text(f"address/{split}.txt").replace("\r", "").strip().split("\n\n"):
        lines = [line.split() for line in block.splitlines()]
        parts = {line[-1][2:].lower() for line in lines}
        if parts & DOORS and not parts & REMARKS:
            found.append("".join(line[0] for line in lines))
    return found


def main(model: str = "zh_ncner_full", split: str = "test") -> None:
    """Score MODEL on the SPLIT dev or test of Li et al. (2019), at two thresholds."""
    nlp, rows = load_pipeline(model), []
    cases = list(zip(addresses(split), cycle(FRAMES)))
    for threshold in (0.5, 0.3):
        set_threshold(nlp, threshold)
        docs = nlp.pipe(before + address + after for address, (before, after) in cases)
        whole = covered = 0
        for (address, (before, _)), doc in zip(cases, docs, strict=True):
            spans = [ent for ent in doc.ents if ent.label_ == "ADDRESS"]
            whole += address in [span.text for span in spans]
            places = {place for span in spans for place in range(span.start_char, span.end_char)}
            covered += len(places.intersection(range(len(before), len(before) + len(address))))
        share = covered / sum(len(address) for address, _ in cases)
        rows.append([str(threshold), str(len(cases)), percent(whole / len(cases)), percent(share)])
    print(format_table(["Threshold", "Addresses", "Exact", "Characters inside an ADDRESS"], rows))


if __name__ == "__main__":
    run(main)
