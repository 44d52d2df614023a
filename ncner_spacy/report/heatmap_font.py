"""A font that can draw the heatmap's text, so that no character comes out as a box."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from ..core.errors import InputError
from ..core.han import HAN_CHAR
from ..evaluation import SwapCases
from .table import printable

#: Parts of file names, best first. Any other font that has Chinese comes after these.
_PREFERRED = (
    *("notosanscjk-regular", "notosanscjksc-regular", "notosanssc", "sourcehansans", "pingfang"),
    *("hiragino sans gb", "msyh.", "simhei", "wqy", "cjk"),
)


@dataclass(frozen=True)
class Font:
    path: Path
    glyphs: frozenset[int]

    def drawable(self, text: str) -> str:
        """Spell out the characters that the font lacks, such as emoji."""
        chars = printable(text)
        return "".join(c if ord(c) in self.glyphs else f"[U+{ord(c):04X}]" for c in chars)


def font_for(cases: SwapCases) -> Font:
    texts = (
        text
        for label, grid in cases.grids.items()
        for text in (label, *grid.names, *(context.record.text for context in grid.contexts))
    )
    if not any(map(HAN_CHAR.search, texts)):
        return _load(font_manager.findfont("DejaVu Sans"))
    for font in _installed():
        if font.glyphs.issuperset(map(ord, "汉语名A1")):
            return font
    raise InputError(
        "The PNG needs a font with Chinese characters, and none is installed.",
        remedy="Install Noto Sans CJK (Debian and Ubuntu: `apt install fonts-noto-cjk`; Fedora: "
        "`dnf install google-noto-sans-cjk-fonts`), or use --html, which needs no font "
        "here.",
    )


def _installed() -> Iterator[Font]:
    """Matplotlib's cached list would miss a font that was installed a moment ago."""

    def rank(path: str) -> tuple[list[bool], str]:
        return [part not in Path(path).name.lower() for part in _PREFERRED], path

    for path in sorted(font_manager.findSystemFonts(), key=rank):
        if "lastresort" in path.lower():  # It has a box for every character.
            continue
        try:
            yield _load(path)
        except (OSError, RuntimeError):
            continue


def _load(path: str) -> Font:
    return Font(Path(path), frozenset(FT2Font(path).get_charmap()))
