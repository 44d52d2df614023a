"""Fold text one character to one character, so that offsets never move."""

import re
import unicodedata

from ...core.folding import FoldingTable

MARKER = re.compile(
    r"<\|[^<>|\n]{0,40}\|>"
    r"|</?[A-Za-z!][A-Za-z0-9_ -]{0,30}/?>"
    r"|\[[A-Za-z!][A-Za-z0-9_: -]{0,30}\]"
    r"|[\[(<【](?:音[乐樂]|[笑掌噪][声聲]|[噪静靜]音|咳嗽|[听聽]不清)[\])>】]"
)

_VARIANTS = dict(zip("两幺〇’‘ʼ−–‐‑〜", "二一零'''----~", strict=True))
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}]")


def _fold_char(char: str) -> str:
    if unicodedata.category(char) == "Cf":
        return " "
    if unicodedata.decomposition(char).startswith(("<wide>", "<narrow>")):
        char = unicodedata.normalize("NFKC", char)[-1]
    return char.lower()[0]


_WIDTH_AND_CASE = FoldingTable(_fold_char)


def fold_width_and_case(text: str) -> str:
    """Half-width and lower case. An invisible character, such as a stray BOM, becomes a space."""
    return text.translate(_WIDTH_AND_CASE)


def blank_markers(text: str) -> str:
    """Put spaces over engine tags and markers: `<|zh|>`, `<inaudible>`, `[noise]`."""
    return MARKER.sub(lambda match: " " * len(match[0]), text)


def fold_variants(text: str) -> str:
    """One form for numerals that are read two ways, and one for each apostrophe and dash."""
    return _VARIANT.sub(_usual_form, text)


def _usual_form(variant: re.Match[str]) -> str:
    return _VARIANTS[variant[0]]
