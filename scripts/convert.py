"""Turn a fetched corpus into train, dev and test DocBin files."""

import tempfile
import zipfile
from pathlib import Path

from ncner_spacy.core.records import Record
from ncner_spacy.corpus import read_corpus, split_corpus, write_corpus
from ncner_spacy.corpus.splitting import text_key

from .fetch import DOWNLOADS, split_files
from .running import run

# These have tags that start an entity in its middle. Each repair is reported.
_LENIENT = ("resume", "weibo", "msra")


def read_splits(corpus: str, *, lenient: bool = False) -> dict[str, list[Record]]:
    """The splits that a corpus was published with."""
    folder = Path(f"{DOWNLOADS}/{corpus}")
    with tempfile.TemporaryDirectory() as scratch:
        if corpus == "msra":
            with zipfile.ZipFile(folder / "MSRA.zip") as archive:
                archive.extractall(scratch)
            folder = Path(scratch)
        return {
            split: read_corpus(path, lenient=lenient or corpus in _LENIENT)
            for split, path in split_files(folder).items()
        }


def main(corpus: str, output: Path, lenient: bool = False) -> None:
    splits = read_splits(corpus, lenient=lenient)
    if "dev" not in splits:
        splits["train"], splits["dev"] = split_corpus(splits["train"], (95, 5))
        print("There is no dev split, so 5% of train is held out.")
    tested = {text_key(record.text) for record in splits["test"]}
    unseen = [record for record in splits["train"] if text_key(record.text) not in tested]
    if len(unseen) < len(splits["train"]):
        print(f"{len(splits['train']) - len(unseen)} training texts are also in test.")
    output.mkdir(parents=True, exist_ok=True)
    for split, records in splits.items():
        write_corpus(records, output / f"{split}.spacy")
        print(f"{split}: {len(records)} texts, {sum(len(r.spans or ()) for r in records)} entities")


if __name__ == "__main__":
    run(main)
