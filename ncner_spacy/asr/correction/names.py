"""The names that a user knows, indexed by sound."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy

from ...core.errors import InputError, locate, quote
from ...core.han import HAN_CHAR
from ...files.findings import warn
from ...files.name_lists import read_name_list
from ...files.name_rows import fold_label
from .latin import LatinIndex, letters_of
from .proposals import Spelling
from .sound_index import SoundIndex
from .spoken_text import spoken_forms

#: Characters in a name.
MAX_NAME = 100

_TAGGER_LABELS = {
    word: label
    for label, words in {
        "PER": "PER PERSON NAME CONTACT 人名 人物 联系人",
        "LOC": "LOC GPE FAC LOCATION PLACE CITY 地名 地点",
        "ORG": "ORG ORGANIZATION ORGANISATION COMPANY 机构 组织 公司",
    }.items()
    for word in words.split()
}
_OTHER_LABELS = ("APP", "SONG", "PRODUCT", "BRAND", "WORK_OF_ART", "EVENT", "应用", "歌曲", "产品")


@dataclass(frozen=True)
class Name:
    """A name as it should be written.

    label: Its kind, such as PER. One that the tagger knows is weighed against the context.
    aliases: Other names for the same thing. A misheard alias is repaired to that alias.
    id: The one transcript that it may be said in, or None for all.
    """

    text: str
    label: str | None = None
    aliases: tuple[str, ...] = ()
    id: str | None = None


class NameList:
    """Names to listen for. Indexing a long list takes seconds, so make it once and keep it."""

    def __init__(self, names: Iterable[str | Name], *, path: str | Path | None = None) -> None:
        """`path` is for messages. Raises InputError where no name can be matched by sound."""
        #: The number of each transcript's own list, by id.
        self.owners: dict[str | None, int] = {None: 0}
        spellings = [spelling for name in names for spelling in self._spellings(name, path)]
        if not spellings:
            raise InputError("there are no names.", path, remedy="Give one name on each line.")
        chinese, latin, unusable = _sort_by_script(spellings)
        if unusable:
            cause = (
                f"{len(unusable):,} of the names cannot be matched by sound, such as "
                f"{quote(unusable[0])}."
            )
            remedy = "A name needs two Chinese characters, or two Latin letters."
            if not chinese and not latin:
                raise InputError(cause, path, remedy=remedy)
            warn(locate(f"{cause} {remedy}", path))
        self.chinese = chinese
        self.sounds = SoundIndex(
            [spelling.text for spelling in chinese],
            numpy.array([spelling.owner for spelling in chinese], int),
            numpy.array([tagger_label(s.label) not in ("LOC", "ORG") for s in chinese], bool),
        )
        self.latin = LatinIndex(latin)
        self._sizes = Counter(spelling.owner for spelling in (*chinese, *latin))

    @classmethod
    def from_file(cls, path: str | Path, *, encoding: str | None = None) -> "NameList":
        """Read one name a line, or a table with the columns name, label, aliases and utterance."""
        labels = (*_TAGGER_LABELS, *_OTHER_LABELS)
        listed = read_name_list(path, labels=labels, encoding=encoding, hotwords=True, details=True)
        return cls((Name(row.name, row.label, row.aliases, row.id) for row in listed), path=path)

    def __len__(self) -> int:
        return self._sizes.total()

    def size_for(self, owner: int) -> int:
        """How many names a transcript may have."""
        return self._sizes[0] + (self._sizes[owner] if owner else 0)

    def _spellings(self, name: str | Name, path: str | Path | None) -> list[Spelling]:
        name = Name(name) if isinstance(name, str) else name
        if not isinstance(name, Name) or isinstance(name.aliases, str):
            cause = f"{quote(name)} is neither a string nor a Name with a tuple of aliases."
            raise InputError(cause, path)
        owner = self.owners.setdefault(name.id and str(name.id), len(self.owners))
        texts = [" ".join(text.split()) for text in (name.text, *name.aliases)]
        if len(longest := max(texts, key=len)) > MAX_NAME:
            cause = f"{quote(longest)} is longer than a name may be, {MAX_NAME} characters."
            raise InputError(cause, path, remedy="Give one name on each line.")
        return [
            Spelling(text, name.label, texts[0] if at else None, owner)
            for at, text in enumerate(texts)
            if text
        ]


def tagger_label(label: str | None) -> str | None:
    """`person` and 人名 are PER. A label that is no such synonym stays."""
    return label and _TAGGER_LABELS.get(fold_label(label), label)


def _sort_by_script(spellings: list[Spelling]) -> tuple[list[Spelling], list[Spelling], list[str]]:
    """Chinese names, Latin ones, and the rest. Of those that are spoken alike, the first stays."""
    chinese: dict[tuple[int, str], Spelling] = {}
    latin: dict[tuple[int, str], Spelling] = {}
    unusable = []
    forms = spoken_forms([spelling.text for spelling in spellings])
    for spelling, form in zip(spellings, forms, strict=True):
        kind = chinese if HAN_CHAR.search(spelling.text) else latin
        form = form if kind is chinese else letters_of(spelling.text)
        if len(form) < 2 or form.isdigit():
            unusable.append(spelling.text)
        else:
            kind.setdefault((spelling.owner, form), spelling)
    return list(chinese.values()), list(latin.values()), unusable
