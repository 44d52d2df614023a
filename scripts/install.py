"""Install a folder's zh_ncner wheel, unless this environment has that very wheel."""

import hashlib
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from .running import run


def main(folder: Path) -> None:
    [wheel] = folder.glob("zh_ncner-*.whl")
    with wheel.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if any(
        digest in (d.read_text("direct_url.json") or "") for d in distributions(name="zh_ncner")
    ):
        print(f"{wheel} is installed already.")
        return
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--force-reinstall"]
    subprocess.run([*pip, "--no-index", wheel.resolve()], check=True)
    print('Installed. Load it with: nlp = spacy.load("zh_ncner")')


if __name__ == "__main__":
    run(main)
