"""The public files that these scripts read."""

from pathlib import Path

from ..fetch import DOWNLOADS, Asset, fetch_asset

NEWS = {
    "dev": "text/crud-news/documents_dup_part_1_part_2",
    "test": "text/crud-news/documents_dup_part_4_part_2",
}


def source_text(name: str) -> str:
    """The text of a file in assets/checksums/full.tsv, which is fetched and verified."""
    lines = Path("assets/checksums/full.tsv").read_text("utf-8").splitlines()
    md5, url = next(line.split()[1:] for line in lines if line.split()[0] == name)
    fetch_asset(Asset(Path(name), url, md5), DOWNLOADS)
    return (DOWNLOADS / name).read_bytes().decode("utf-8-sig")
