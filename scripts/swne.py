"""The ASR paper's first experiment: English NER on SwNE, as written and as speech.

Run `python -m scripts.swne FOLDER`, where FOLDER holds SwNE's JSON files.
"""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language

from ncner_spacy.core.records import Record
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import Evaluation, evaluate
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.report.table import format_table, percent

CONDITIONS = {"written": False, "speech": True}

#: SwNE's short labels in OntoNotes' terms, which count a religion as NORP. SwNE marks no ordinals
#: and no percentages.
ONTONOTES = {
    "CARD": "CARDINAL",
    "LANG": "LANGUAGE",
    "PER": "PERSON",
    "PROD": "PRODUCT",
    "QUAN": "QUANTITY",
    "REL": "NORP",
    "WOA": "WORK_OF_ART",
    "ORDINAL": "",
    "PERCENT": "",
}

#: The three labels that a CoNLL-2003 model shares with the others.
CONLL = {
    **dict.fromkeys([*ONTONOTES, *filter(None, ONTONOTES.values())], ""),
    **dict.fromkeys(["DATE", "EVENT", "LAW", "MISC", "MONEY", "TIME"], ""),
    **{"PER": "PER", "PERSON": "PER", "GPE": "LOC", "FAC": "LOC"},
}


def both_conditions(
    nlp: Language, name: str, records: Sequence[Record], labels: Mapping[str, str]
) -> dict[str, Evaluation]:
    return {
        f"{name}, {condition}": evaluate(
            nlp, records, name=name, label_map=labels, as_speech=as_speech, keep_tokens=True
        )
        for condition, as_speech in CONDITIONS.items()
    }


def report(title: str, results: Mapping[str, Evaluation]) -> dict[str, dict[str, float | None]]:
    """Print F1 by label, a column for each result, and return the same figures."""
    gold = {label: c.gold for label, c in next(iter(results.values())).labels.items() if c.gold}
    scores = {
        name: {label: result.labels[label].f1 for label in gold}
        | {"mean": result.macro_f1, "micro": result.f1}
        for name, result in results.items()
    }
    rows = [
        [row, gold.get(row), *(percent(column[row]) for column in scores.values())]
        for row in [*gold, "mean", "micro"]
    ]
    print(title, format_table(["Label", "Entities", *scores], rows), sep="\n", end="\n\n")
    return scores


def main(
    folder: Path,
    model: Annotated[
        str, typer.Option(help="A pipeline with OntoNotes labels.")
    ] = "en_core_web_lg",
    dialogues: Annotated[int, typer.Option(min=0, help="How many BERT reads; 0 skips it.")] = 80,
    seed: int = 0,
    output: Path = Path("metrics/swne.json"),
) -> None:
    files = sorted(folder.rglob("*.json"))
    if not files:
        raise typer.BadParameter(f"{folder} has no JSON files. Run `python -m scripts.fetch swne`.")
    random.Random(seed).shuffle(files)
    corpus = [read_corpus(file, format="swne") for file in files]
    nlp = load_pipeline(model)
    nlp.select_pipes(enable=[name for name in nlp.pipe_names if name in ("transformer", "ner")])
    records = [record for dialogue in corpus for record in dialogue]
    results = both_conditions(nlp, model, records, ONTONOTES)
    tables = {"all": report(f"F1 on {len(corpus)} dialogues", results)}
    if dialogues:
        from .bert_ner import MODEL, bert_pipeline

        sample = [record for dialogue in corpus[:dialogues] for record in dialogue]
        results = both_conditions(nlp, model, sample, CONLL)
        results |= both_conditions(bert_pipeline(), MODEL, sample, CONLL)
        tables["sample"] = report(f"F1 on {len(corpus[:dialogues])} dialogues", results)
    write_atomic(output, json.dumps(tables, indent=2))


if __name__ == "__main__":
    typer.run(main)
