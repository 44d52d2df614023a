"""Package a trained pipeline as the wheel zh_ncner."""

import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

import srsly
from spacy.cli.package import package

from .running import run


def main(model: Path, output: Path, release: str = "0.1.0") -> None:
    meta: Any = srsly.read_json(model / "meta.json")
    meta.update(
        description="A name and context NER model, trained with ncner_spacy.",
        # spaCy does not always see that the component's library is needed.
        requirements=[f"ncner-spacy>={version('ncner-spacy')}"],
    )
    for old in output.glob("zh_ncner-*.whl"):
        old.unlink()
    with tempfile.TemporaryDirectory() as scratch:
        meta_path = Path(scratch, "meta.json")
        srsly.write_json(meta_path, meta)
        package(
            model,
            Path(scratch),
            meta_path=meta_path,
            name="ncner",
            version=release,
            create_sdist=False,
            create_wheel=True,
            silent=False,
        )
        [wheel] = Path(scratch).glob("*/dist/*.whl")
        output.mkdir(parents=True, exist_ok=True)
        print(shutil.move(wheel, output))


if __name__ == "__main__":
    run(main)
