"""Put a corpus under assets/downloads, and verify it.

`spacy project assets` carries on after a wrong checksum, and `spacy project run` never calls it.
"""

import hashlib
import os
import shutil
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from ncner_spacy.core.errors import InputError

from .running import run

DOWNLOADS = Path("assets/downloads")
SPLITS = ("train", "dev", "test")


class Asset(NamedTuple):
    name: Path  #: relative to DOWNLOADS, and to NCNER_DATA
    url: str
    md5: str


def public_assets() -> list[Asset]:
    project: Any = srsly.read_yaml("project.yml")
    assets = [
        Asset(Path(item["dest"]).relative_to(DOWNLOADS), item["url"], item["checksum"])
        for item in project["assets"]
    ]
    for line in Path("assets/checksums/ready-made.tsv").read_text().splitlines()[1:]:
        name, md5, url = line.split("\t")
        assets.append(Asset(Path(name), url, md5))
    for corpus, address in project["vars"]["listed_assets"].items():
        for line in Path(f"assets/checksums/{corpus}.md5").read_text().splitlines():
            md5, name = line.split()
            assets.append(Asset(Path(corpus, name), f"{address}/{name}", md5))
    return assets


def fetch_asset(asset: Asset, folder: Path) -> None:
    target = folder / asset.name
    if target.is_file() and _md5(target) == asset.md5:
        return
    local = os.environ.get("NCNER_DATA")
    source = str(Path(local, asset.name)) if local else asset.url
    remedy = f"Save {asset.url} as {asset.name} under a folder, and name that folder in NCNER_DATA."
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.part")
    try:
        with (
            Path(source).open("rb") if local else urllib.request.urlopen(source, timeout=60) as data
        ):
            partial.write_bytes(data.read())
        if _md5(partial) != asset.md5:
            raise InputError(f"its MD5 is {_md5(partial)}, not {asset.md5}. {remedy}", source)
        partial.replace(target)
    except (OSError, HTTPException) as error:
        raise InputError(f"it cannot be fetched ({error}). {remedy}", source) from error
    finally:
        partial.unlink(missing_ok=True)


def split_files(folder: Path) -> dict[str, Path]:
    """The file, or the folder, that has each split's name among the parts of its own."""
    found = {}
    for split in SPLITS:
        matches = [path for path in sorted(folder.iterdir()) if split in _name_parts(path)]
        if len(matches) > 1:
            names = ", ".join(path.name for path in matches)
            raise InputError(f"{names} could each be the {split} split. Keep one.", folder)
        if matches:
            found[split] = matches[0]
        elif split != "dev":
            raise InputError(f"no file has {split} in its name, as {split}.bmes would.", folder)
    return found


def _name_parts(path: Path) -> list[str]:
    return path.name.lower().replace("_", ".").replace("-", ".").split(".")


def _md5(path: Path) -> str:
    return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()


def _copy_folder(source: Path, target: Path) -> None:
    files = split_files(source)
    if target.resolve() in (source.resolve(), *source.resolve().parents):
        raise InputError(f"it lies in {target}, which is rewritten. Move it elsewhere.", source)
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    for path in files.values():
        (shutil.copytree if path.is_dir() else shutil.copyfile)(path, target / path.name)


def main(corpora: list[str]) -> None:
    """Fetch each corpus: a public one by name, `sample`, or a folder of your own."""
    assets = public_assets()
    for corpus in corpora:
        chosen = [asset for asset in assets if asset.name.parts[0] == corpus]
        source = Path("assets/sample" if corpus == "sample" else corpus)
        if chosen:
            for asset in chosen:
                fetch_asset(asset, DOWNLOADS)
        elif not source.is_dir():
            raise InputError(f"{corpus} is not sample, resume, msra, weibo or a folder.")
        elif ".." in source.parts:
            # The workflow names its outputs after the corpus, and they must stay in the project.
            raise InputError(f"Give the folder without `..`, as {source.resolve()}.")
        else:
            _copy_folder(source, Path(f"{DOWNLOADS}/{corpus}"))
        print(f"{corpus} is in {DOWNLOADS}/{corpus}")


if __name__ == "__main__":
    run(main)
