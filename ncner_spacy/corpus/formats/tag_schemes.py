"""Tag sequences to entities, in BIO, IOB1, BMES, BIOES and BILUO."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...files.findings import Source

_PREFIXED = re.compile(r"([BIMESLU])[-_](\S(?:.*\S)?)", re.IGNORECASE)
_SUFFIXED = re.compile(r"(\w+)[-_]([BIMESLU])")
_LONGEST_TAG = 100
_OPENS, _CLOSES, _CONTINUES = "BSU", "ELSU", "IMEL"


class Tag(NamedTuple):
    role: str
    label: str

    def __str__(self) -> str:
        return f"{self.role}-{self.label}" if self.label else self.role


OUTSIDE = Tag("O", "")


class Scheme(NamedTuple):
    """What a file's tags show of its scheme."""

    #: IOB1 and IOE: an entity starts with I.
    starts_inside: bool
    marks_ends: bool
    marks_middles: bool


@lru_cache(maxsize=4096)
def parse_tag(field: str) -> Tag | None:
    if field in ("O", "o", "0"):
        return OUTSIDE
    if len(field) > _LONGEST_TAG or not field.isprintable():
        return None
    if match := _PREFIXED.fullmatch(field):
        # A tag that is all in lower case has been through a tool that folds case.
        return Tag(match[1].upper(), match[2].upper() if field.islower() else match[2])
    if match := _SUFFIXED.fullmatch(field):
        return Tag(match[2], match[1])
    return None


def infer_scheme(sentences: Iterable[Sequence[Tag]]) -> Scheme:
    pairs: Counter[tuple[Tag, Tag]] = Counter()
    for tags in sentences:
        pairs.update(zip((OUTSIDE, *tags), tags, strict=False))
    roles = {tag.role for _, tag in pairs}
    starts: Counter[str] = Counter()
    for (previous, tag), count in pairs.items():
        if previous.label != tag.label and (tag.role == "B" or previous == OUTSIDE):
            starts[tag.role] += count
    return Scheme(starts["I"] > starts["B"], not roles.isdisjoint(_CLOSES), "M" in roles)


def decode_tags(
    tags: Sequence[Tag], lines: Sequence[int], scheme: Scheme, source: Source
) -> Iterator[tuple[int, int, str]]:
    """Yield (first token, end token, label). A broken run of tags is reported, and kept."""
    start, previous = None, OUTSIDE
    for i, tag in enumerate((*tags, OUTSIDE)):
        if start is None and tag is OUTSIDE:
            previous = tag
            continue
        continues = tag.role in _CONTINUES
        if start is not None and not (continues and tag.label == previous.label):
            if not continues:
                _check_end(previous, lines[i - 1], scheme, source)
            yield start, i, previous.label
            start = None
        if start is None and tag is not OUTSIDE:
            if tag.role not in _OPENS:
                _check_start(tag, previous if i else None, lines[i], scheme, source)
            start = i
        if start is not None and tag.role in _CLOSES:
            yield start, i + 1, tag.label
            start = None
        previous = tag


def _check_start(tag: Tag, previous: Tag | None, line: int, scheme: Scheme, source: Source) -> None:
    if scheme.starts_inside and tag.role in "IE" and not scheme.marks_middles:
        return
    cause = f"{tag} follows {previous}." if previous else f"{tag} starts a sentence."
    if tag.role == "I" and (previous is None or previous.role in "OI"):
        remedy = f"It starts an entity, as in IOB1. Write B-{tag.label} if that is right."
        source.warn("illegal-tag", cause, remedy, line)
    else:
        source.fault("illegal-tag", cause, "Fix the tag", "start an entity here", line)


def _check_end(last: Tag, line: int, scheme: Scheme, source: Source) -> None:
    cause = f"{last} is the last tag of its entity, with no end tag after it."
    if last.role == "M" or (last.role == "B" and scheme.marks_middles):
        source.fault("illegal-tag", cause, "Fix the tag", "end the entity here", line)
    elif scheme.marks_ends and not scheme.starts_inside:
        remedy = "The entity ends here, as in BIO. Write an end tag if that is right."
        source.warn("illegal-tag", cause, remedy, line)
