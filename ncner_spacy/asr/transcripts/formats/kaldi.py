"""Kaldi's `text`, with an id and its words on each line, and how an id is told from a word."""

import re
from collections import Counter
from collections.abc import Iterator

from ....core.errors import quote
from ....core.han import HAN, HAN_CHAR
from ..audio_names import MEDIA, audio_name
from ..matching import is_named
from ..pieces import file_name
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_ID = re.compile(r"[A-Za-z0-9][\w./:#@+=-]*(?<![.:])", re.ASCII)
_AUDIO = re.compile(rf"[^\t,|]*{MEDIA}")
#: An id even on a line of its own: u1, utt_a, S01, BAC009S0764W0121, 1089-134686-0001.
_CLEAR_ID = re.compile(
    r"[a-z]+[-.]?\d+|.*_.*|(?:.*\D)?0\d+|.*[^\d.:/]\d{3,}\D.*\d|.*[A-Za-z]-?\d{4,}"
)
_NUMBER = re.compile(r"(?i)[\d.:/-]+|(?:q|fy)\d+")
#: 5G, 3D, 2nd, 100km, 1990s.
_QUANTITY = re.compile(r"\d[\d.]*[A-Za-z]{1,3}|\d+:\d\d")
_CHINESE_ID = re.compile(rf"[{HAN}]{{1,6}}[_-]?\d+")
_DIGITS = re.compile(r"\d+")


def read_kaldi(file: TranscriptFile) -> Iterator[Transcript]:
    path = str(file.path)
    for number, key, text in keyed_rows(file):
        yield Transcript(text, id=key, path=path, line=number, format="kaldi")


def keyed_rows(file: TranscriptFile) -> Iterator[tuple[int, str, str]]:
    """Each line's number, id and text."""
    known = file.known_ids
    for number, line in file.rows():
        key, text = split_id(line)
        bare = key == line and HAN_CHAR.search(key) and not _CHINESE_ID.fullmatch(key)
        if bare and key.casefold() not in known and not _AUDIO.fullmatch(key):
            raise file.error(
                f"{quote(line)} has no id.",
                number,
                remedy="Start the line with its id and a space, "
                "or pass --format text if the file has no ids.",
            )
        yield number, key, text


def split_id(line: str) -> tuple[str, str]:
    """The id and the rest. An audio file's name may hold spaces where a tab follows it."""
    key, tab, text = line.partition("\t")
    if tab and " " in key and _AUDIO.fullmatch(key):
        return key, text.strip()
    key, *rest = line.split(maxsplit=1)
    return key.removesuffix(":") or key, "".join(rest)


def has_ids(file: TranscriptFile) -> bool:
    """Whether the lines start with ids, and not with the first words of sentences."""
    lines = [line for _, line in file.rows()]
    lone = file.references[0] if len(file.references) == 1 else None
    lone = None if lone is None or is_named(lone) else lone
    if not lines:
        return not file.in_folder and not lone
    keys = [split_id(line)[0] for line in lines]
    if len(lines) == 1 and lone:
        said = lone.text.casefold().startswith(keys[0].casefold())
        return keys[0] == lone.id or (not said and _is_clear(keys[0], lines[0]))
    known = file.known_ids
    found = sum(audio_name(key).casefold() in known for key in keys) if known else 0
    if 2 * found >= len(keys) and not all(map(str.isdigit, known)):
        return True
    if file.path.name == "text":
        return True
    if file.in_folder and len(lines) == 1:
        return audio_name(keys[0]) == file_name(file)
    if all(map(_is_clear, keys[: len(keys) // 2 + 1], lines)):
        return True
    shapes = Counter(_DIGITS.sub("0", key) for key in set(keys))
    ids = sum(_is_id(key, line, shapes) for key, line in zip(keys, lines, strict=True))
    return 2 * ids > len(lines) or (len(lines) > 1 and _is_lettered(keys))


def _is_clear(key: str, line: str) -> bool:
    if "." in key and _AUDIO.fullmatch(key):
        return True
    return bool(
        len(key) < 300
        and _ID.fullmatch(key)
        and (line.startswith(f"{key}\t") or _CLEAR_ID.fullmatch(key))
    )


def _is_id(key: str, line: str, shapes: Counter[str]) -> bool:
    """`shapes` counts the file's distinct first words, with their numbers made alike."""
    if _is_clear(key, line):
        return True
    in_a_series = shapes[_DIGITS.sub("0", key)] > 1
    if not _ID.fullmatch(key):
        return in_a_series and bool(_CHINESE_ID.fullmatch(key))
    if _QUANTITY.fullmatch(key):
        return False
    if _NUMBER.fullmatch(key):
        return in_a_series or (len(key) == 1 and bool(HAN_CHAR.search(line)))
    if key.islower() and HAN_CHAR.search(line):
        return len(key) == 1 or shapes.total() > 1 or bool(_DIGITS.search(key))
    # A4 and MP3 are words, unless A5 or MP4 starts another line, or they are too long for it.
    return bool(_DIGITS.search(key)) and (in_a_series or key.islower() or len(key) > 9)


def _is_lettered(keys: list[str]) -> bool:
    """Ids such as a, b and c. English has only two words of one letter."""
    return all(len(key) == 1 and key.isascii() for key in keys) and bool(set(keys) - set("aAiI"))
