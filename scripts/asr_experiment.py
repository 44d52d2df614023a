"""The ASR paper's second experiment, on public recordings in place of its private calls.

    python -m scripts.asr_experiment earnings21 FOLDER
    python -m scripts.asr_experiment aishell AISHELL_NER AISHELL_ASR

Each corpus is scored twice: against its own entities under `words`, and as in the paper, with one
model on both sides under `tags`.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import typer

from ncner_spacy.asr import Tagger, Transcript, read_transcripts, score_asr
from ncner_spacy.core.labels import parse_label_map
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.models.loading import DEFAULT_MODEL, load_pipeline
from ncner_spacy.report.asr_page import asr_page
from ncner_spacy.report.asr_tables import format_asr

SETUPS = {
    "gold": {"protocol": "words", "reference_entities": "file"},
    "paper": {"protocol": "tags", "reference_entities": "model"},
}
EARNINGS21_SYSTEMS = {
    "Rev Kaldi": "rev/kaldi/nlp",
    "Rev ESPnet": "rev/espnet/nlp",
    "Microsoft": "microsoft",
    "Speechmatics": "speechmatics",
    "Amazon": "amazon",
    "Google": "google",
    "LibriSpeech": "kaldi_org/librispeech/nlp",
}
#: Rev's classes of token that are not OntoNotes entities, and a label that Rev never gives.
EARNINGS21_LABELS = "ABBREVIATION=,ALPHANUMERIC=,CONTRACTION=,RANGE=,WEBSITE=,YEAR=,LANGUAGE="
AISHELL_SYSTEMS = ("attention_rescoring", "ctc_greedy_search")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def entity_tagger(model: str) -> Tagger:
    """spaCy's own pipelines find entities without their tagger and parser."""
    nlp = load_pipeline(model)
    unused = {"tagger", "parser", "attribute_ruler", "lemmatizer"}
    if "_core_web_" in model:
        unused.add("tok2vec")
    nlp.select_pipes(disable=[name for name in nlp.pipe_names if name in unused])
    return Tagger(nlp, progress=True)


def run(
    references: Sequence[Transcript], paths: Mapping[str, Path], model: str, labels: str, stem: Path
) -> None:
    systems = {name: read_transcripts(path, references=references) for name, path in paths.items()}
    tagger = entity_tagger(model)
    for setup, options in SETUPS.items():
        result = score_asr(
            references,
            systems,
            nlp=tagger,
            label_map=parse_label_map(labels),
            protocol=options["protocol"],
            reference_entities=options["reference_entities"],
        )
        write_atomic(f"{stem}-{setup}.json", json.dumps(result.to_dict(), ensure_ascii=False))
        write_atomic(f"{stem}-{setup}.html", asr_page(result))
        print(format_asr(result, top=5), end="\n\n")


@app.command()
def earnings21(
    folder: Path,
    model: str = "en_core_web_lg",
    label_map: str = EARNINGS21_LABELS,
    output: Path = Path("metrics"),
) -> None:
    references = read_transcripts(folder / "transcripts" / "nlp_references")
    paths = {name: folder / "output" / path for name, path in EARNINGS21_SYSTEMS.items()}
    run(references, paths, model, label_map, output / "earnings21")


@app.command()
def aishell(
    aishell_ner: Path,
    aishell_asr: Path,
    model: str = DEFAULT_MODEL,
    label_map: str = "",
    output: Path = Path("metrics"),
) -> None:
    references = read_transcripts(aishell_ner / "aishell_ner_transcript.test.txt")
    paths = {name: aishell_asr / name / "text" for name in AISHELL_SYSTEMS}
    run(references, paths, model, label_map, output / "aishell")


if __name__ == "__main__":
    app()
