"""The workflow's training step, which chooses how to train from the corpus's name."""

from pathlib import Path

from spacy.cli.train import train as spacy_train

import ncner_spacy
from ncner_spacy.corpus import read_corpus

from .running import run

READY_MADE = Path("assets/zh_ncner/zh_ncner/pipeline")


def main(corpus: str, data: Path, output: Path, config: str = "auto", gpu_id: int = -1) -> None:
    """`auto` fine-tunes the ready-made model on the sample, and trains BERT on any other corpus."""
    train, dev = data / "train.spacy", data / "dev.spacy"
    if config == "auto" and corpus == "sample":
        # From the folder, not the installed zh_ncner, which an earlier run may have replaced.
        ncner_spacy.train(
            read_corpus(train),
            output,
            dev=read_corpus(dev),
            base=str(READY_MADE),
            # The sample is small and narrow. Longer runs learn it at the cost of other text.
            epochs=4,
            overwrite=True,
            gpu_id=gpu_id,
        )
        return
    path = Path("configs", f"{'cpu' if config == 'auto' else config}.cfg")
    overrides = {"paths.train": str(train), "paths.dev": str(dev)}
    spacy_train(path if path.is_file() else config, output, use_gpu=gpu_id, overrides=overrides)


if __name__ == "__main__":
    run(main)
