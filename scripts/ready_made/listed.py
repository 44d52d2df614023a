"""Lists of names, which the student takes as features and as mentions to swap in."""

import csv
import re
from functools import cache
from typing import Any

import srsly

from ncner_spacy.core.folding import fold_cased

from ..fetch import DOWNLOADS

_FOLDER = DOWNLOADS / "names"
_KIND_OF_DIVISION = re.compile("(?<=..)(省|市|县|区)$")


@cache
def name_lists() -> dict[str, list[str]]:
    """The fine labels hold well-known names. The other keys are public lists."""
    known: Any = srsly.read_json("assets/modern/names.json")
    regions: Any = srsly.read_json(_FOLDER / "divisions/HK-MO-TW.json")
    schools: Any = srsly.read_json(_FOLDER / "universities/china_mainland_universities.json")
    parts = ("provinces", "cities", "areas")
    divisions = [name for part in parts for name in _column(f"divisions/{part}.csv")]
    divisions += [name for region in regions.values() for ns in region.values() for name in ns]
    divisions = [name for name in divisions if "辖" not in name]
    lists = {
        **known,
        "division": divisions,
        "short division": [_KIND_OF_DIVISION.sub("", name) for name in divisions],
        "university": [name for province in schools.values() for name in province["all"]],
        "stock": _column("stocks/stock.csv"),
        "town": [name for name in _column("divisions/streets.csv") if name[-1] in "镇乡道"],
        "executive": _column("stocks/executive_prep.csv"),
        "historical": _first_words("thuocl/THUOCL_lishimingren.txt"),
        "place": _first_words("thuocl/THUOCL_diming.txt"),
        "firm": _first_words("company/short-names.txt")[2:],
        "japanese": [n for n in _first_words("people/japanese.txt")[2:] if len(n) == 4],
    }
    return {
        kind: sorted({fold_cased(name) for name in names if len(name) > 1})
        for kind, names in lists.items()
    }


def _column(name: str) -> list[str]:
    with (_FOLDER / name).open(encoding="utf-8", newline="") as file:
        return [row["name"].replace(" ", "") for row in csv.DictReader(file)]


def _first_words(name: str) -> list[str]:
    lines = (_FOLDER / name).read_text(encoding="utf-8-sig").splitlines()
    return [line.split()[0] for line in lines if line.strip()]
