"""The two ways to decide what became of each entity: `words`, and the ASR paper's `tags`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .alignment import GAP, Alignment, align
from .sides import Mention, Side

OUTSIDE = "O"

#: An outcome, with the reference entity and the hypothesis entity, where there is one.
Verdict = tuple[str, Mention | None, Mention | None]


class OutsideCounts(NamedTuple):
    """What became of the words outside every entity."""

    matched: int
    deleted: int
    lost: int
    inserted: int


#: Short utterances have few distinct counts, and a corpus has many of them.
_shared_counts = lru_cache(maxsize=1024)(OutsideCounts)

Protocol = Callable[[Side, Side, Alignment], tuple[Sequence[Verdict], OutsideCounts]]


def by_words(
    reference: Side, hypothesis: Side, alignment: Alignment
) -> tuple[Sequence[Verdict], OutsideCounts]:
    """Pair entities that share an aligned pair of words."""
    if not reference.mentions and not hypothesis.mentions:
        deleted = len(alignment.deleted)
        matched = len(alignment.to_hypothesis) - deleted
        return (), _shared_counts(matched, deleted, 0, len(alignment.inserted))
    ours = reference.covered()
    if (
        reference.mentions == hypothesis.mentions
        and not alignment.deleted
        and not alignment.inserted
    ):
        outside = _shared_counts(len(alignment.to_hypothesis) - len(ours), 0, 0, 0)
        return [("matched", mention, mention) for mention in reference.mentions], outside
    theirs = hypothesis.covered()
    partners = _pair(reference.mentions, hypothesis.mentions, alignment)
    verdicts: list[Verdict] = []
    for mention in reference.mentions:
        if partner := partners.get(mention):
            outcome = "matched" if partner.label == mention.label else "substituted"
        else:
            heard = set(alignment.to_hypothesis[mention.first : mention.last]) - {GAP}
            outcome = "deleted" if heard <= theirs else "lost"
        verdicts.append((outcome, mention, partner))
    paired = set(partners.values())
    lost: set[int] = set()
    for mention in hypothesis.mentions:
        if mention not in paired:
            # Entities that overlap each take an O word of their own, so that the totals hold.
            under = set(alignment.to_reference[mention.first : mention.last]) - ours - lost - {GAP}
            lost.update(sorted(under)[:1])
            verdicts.append(("hypothesized" if under else "inserted", None, mention))
    return verdicts, _outside(ours, theirs, len(lost), alignment)


def _pair(
    ours: Sequence[Mention], theirs: Sequence[Mention], alignment: Alignment
) -> dict[Mention, Mention]:
    """One to one: the same label first, then the larger overlap, then the leftmost."""
    if not ours or not theirs:
        return {}
    owners = defaultdict(list)
    for mention in theirs:
        for word in range(mention.first, mention.last):
            owners[word].append(mention)
    overlaps = Counter(
        (mention, other)
        for mention in ours
        for word in alignment.to_hypothesis[mention.first : mention.last]
        for other in owners.get(word, ())
    )
    partners: dict[Mention, Mention] = {}
    taken = set()
    for *_, mention, other in sorted(
        (a.label != b.label, -overlap, a, b) for (a, b), overlap in overlaps.items()
    ):
        if mention not in partners and other not in taken:
            partners[mention] = other
            taken.add(other)
    return partners


def _outside(ours: set[int], theirs: set[int], lost: int, alignment: Alignment) -> OutsideCounts:
    unmatched = {*alignment.deleted, *map(alignment.to_reference.__getitem__, theirs)} - ours
    unmatched.discard(GAP)
    matched = len(alignment.to_hypothesis) - len(ours) - len(unmatched)
    inserted = len(set(alignment.inserted) - theirs)
    return OutsideCounts(matched, len(unmatched) - lost, lost, inserted)


def by_tags(
    reference: Side, hypothesis: Side, _: Alignment
) -> tuple[Sequence[Verdict], OutsideCounts]:
    """Collapse each entity to one tag, and align the tags without looking at the words."""
    ours, theirs = _collapse(reference), _collapse(hypothesis)
    tags = [[mention.label if mention else OUTSIDE for mention in side] for side in (ours, theirs)]
    verdicts: list[Verdict] = []
    outside: Counter[str] = Counter()
    for i, j in align(tags[0], tags[1]).columns():
        mention = None if i == GAP else ours[i]
        other = None if j == GAP else theirs[j]
        if mention and other:
            outcome = "matched" if mention.label == other.label else "substituted"
        elif mention:
            outcome = "deleted" if j == GAP else "lost"
        elif other:
            outcome = "inserted" if i == GAP else "hypothesized"
            outside["lost"] += i != GAP
        else:
            outside["inserted" if i == GAP else "deleted" if j == GAP else "matched"] += 1
            continue
        verdicts.append((outcome, mention, other))
    return verdicts, OutsideCounts(*(outside[field] for field in OutsideCounts._fields))


def _collapse(side: Side) -> list[Mention | None]:
    """An item for each entity, and None for each word outside every entity."""
    items: list[Mention | None] = []
    done = 0
    for mention in side.mentions:
        items += [*[None] * (mention.first - done), mention]
        done = max(done, mention.last)
    return items + [None] * (len(side.words.units) - done)


PROTOCOLS: dict[str, Protocol] = {"words": by_words, "tags": by_tags}
