"""Write the training, dev and test files of each domain, in one convention."""

import json
from pathlib import Path

from ncner_spacy.core.folding import fold
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import read_corpus, split_corpus

from ..convert import read_splits
from ..fetch import DOWNLOADS
from ..running import run
from .conventions import KnownNames, from_cluener, from_weibo
from .lexicon import write_lexicon

FOLDER = Path("corpus/ready-made")
DOMAINS = ("msra", "aishell", "cluener", "weibo", "modern")
# The people and the firm in tests/cases/text.jsonl, kept out so that it tests unseen names.
_HELD_OUT = ("孙磊", "王芳", "刘德华", "阿依古丽", "ibm公司")


def load(domain: str, split: str) -> list[Record]:
    """The files hold overlapping UNSURE spans on purpose, so they skip the readers' checks."""
    with (FOLDER / f"{domain}.{split}.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [Record(row["text"], tuple(Entity(**span) for span in row["spans"])) for row in rows]


def _domains() -> dict[str, dict[str, list[Record]]]:
    msra = read_splits("msra")
    msra["train"], msra["dev"] = split_corpus(msra["train"], (97, 3))
    transcript = str(DOWNLOADS / "aishell-ner/aishell_ner_transcript.{}.txt")
    aishell = {"test": read_corpus(transcript.format("test"))}
    aishell["train"], aishell["dev"] = split_corpus(read_corpus(transcript.format("dev")), (92, 8))
    known = KnownNames(msra["train"] + aishell["train"])
    cluener = [from_cluener(r, known) for r in read_corpus(DOWNLOADS / "cluener/train.json")]
    weibo = read_splits("weibo")
    return {
        "msra": msra,
        "aishell": aishell,
        "cluener": dict(
            zip(("train", "dev", "test"), split_corpus(cluener, (86, 6, 8)), strict=True)
        ),
        "weibo": {split: [from_weibo(record) for record in weibo[split]] for split in weibo},
        "modern": {
            "train": read_corpus("assets/modern/train.jsonl"),
            "dev": read_corpus("assets/sample/dev.jsonl"),
            "test": read_corpus("assets/sample/test.jsonl"),
        },
    }


def _key(record: Record) -> str:
    return "".join(filter(str.isalnum, fold(record.text)))


def main() -> None:
    domains = _domains()
    scored = {_key(r) for splits in domains.values() for r in splits["dev"] + splits["test"]}
    FOLDER.mkdir(parents=True, exist_ok=True)
    for domain, splits in domains.items():
        kept = [
            record
            for record in splits["train"]
            if (key := _key(record)) not in scored and not any(name in key for name in _HELD_OUT)
        ]
        print(f"{domain}: {len(kept)} training texts, {len(splits['train']) - len(kept)} held out")
        for split, records in {**splits, "train": kept}.items():
            rows = (
                {"text": r.text, "spans": [s._asdict() for s in r.spans or ()]} for r in records
            )
            lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            (FOLDER / f"{domain}.{split}.jsonl").write_text(lines, encoding="utf-8")
    write_lexicon(FOLDER / "lexicon.tsv")


if __name__ == "__main__":
    run(main)
