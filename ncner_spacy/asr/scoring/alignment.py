"""Align two sequences with kaldialign, in pieces where they are long."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import kaldialign
from rapidfuzz.distance import Hamming, LCSseq, Levenshtein

#: The partner of a word that is aligned to nothing.
GAP = -1

#: kaldialign fills a full table, so longer pairs are cut. Ties between paths depend on this size.
PIECE = 500


class Alignment(NamedTuple):
    #: For each reference word, the index of its hypothesis word, or GAP.
    to_hypothesis: Sequence[int]
    #: For each hypothesis word, the index of its reference word, or GAP.
    to_reference: Sequence[int]
    #: Indices of reference words.
    substituted: Sequence[int] = ()
    deleted: Sequence[int] = ()
    #: Indices of hypothesis words.
    inserted: Sequence[int] = ()

    @property
    def edits(self) -> int:
        return len(self.substituted) + len(self.deleted) + len(self.inserted)

    def columns(self) -> Iterator[tuple[int, int]]:
        """The aligned pairs of indices, left to right."""
        done = 0
        for ours, theirs in enumerate(self.to_hypothesis):
            if theirs != GAP:
                yield from ((GAP, index) for index in range(done, theirs))
                done = theirs + 1
            yield ours, theirs
        yield from ((GAP, index) for index in range(done, len(self.to_reference)))


def align(reference: Sequence[str], hypothesis: Sequence[str], piece: int = PIECE) -> Alignment:
    """A cheapest alignment of two sequences of words, none of which is the empty string."""
    if reference == hypothesis:
        return without_errors(len(reference))
    if len(reference) <= piece and len(hypothesis) <= piece:
        return _word_for_word(reference, hypothesis) or _read_pairs(
            kaldialign.align(reference, hypothesis, "")
        )
    pairs: list[tuple[str, str]] = []
    for (i, j), (next_i, next_j) in pairwise(_cuts(reference, hypothesis, piece)):
        ours, theirs = reference[i:next_i], hypothesis[j:next_j]
        same_words = ours == theirs
        pairs += (
            zip(ours, theirs, strict=True) if same_words else kaldialign.align(ours, theirs, "")
        )
    return _read_pairs(pairs)


@lru_cache(maxsize=256)
def without_errors(length: int) -> Alignment:
    """The alignment of `length` words with themselves."""
    return Alignment(range(length), range(length))


def _word_for_word(reference: Sequence[str], hypothesis: Sequence[str]) -> Alignment | None:
    """The alignment with no gaps, where it is the only cheapest one and so kaldialign's too.

    With n words a side, a path with gaps costs more than n less the longest common subsequence.
    """
    if len(reference) != len(hypothesis):
        return None
    same = without_errors(len(reference)).to_hypothesis
    wrong = [edit[1] for edit in Hamming.editops(reference, hypothesis).as_list()]
    if len(wrong) > 1 and len(wrong) > LCSseq.distance(reference, hypothesis):
        return None
    return Alignment(same, same, wrong)


def _cuts(
    reference: Sequence[str], hypothesis: Sequence[str], piece: int
) -> Iterator[tuple[int, int]]:
    """Every `piece`-th point of a cheapest path. The pieces' distances add up to the whole's."""
    codes: dict[str, int] = {}
    ours = [codes.setdefault(word, len(codes)) for word in reference]
    theirs = [codes.setdefault(word, len(codes)) for word in hypothesis]
    steps = 0
    # The hint starts the search in a narrow band, which widens until the answer is exact.
    for _, i, end_i, j, end_j in Levenshtein.opcodes(ours, theirs, score_hint=piece).as_list():
        length = max(end_i - i, end_j - j)
        for step in range(-steps % piece, length, piece):
            yield min(i + step, end_i), min(j + step, end_j)
        steps += length
    yield len(reference), len(hypothesis)


def _read_pairs(pairs: Sequence[tuple[str, str]]) -> Alignment:
    to_hypothesis: list[int] = []
    to_reference: list[int] = []
    substituted, deleted, inserted = [], [], []
    i = j = 0
    for ours, theirs in pairs:
        if not theirs:
            deleted.append(i)
            to_hypothesis.append(GAP)
            i += 1
        elif not ours:
            inserted.append(j)
            to_reference.append(GAP)
            j += 1
        else:
            if ours != theirs:
                substituted.append(i)
            to_hypothesis.append(j)
            to_reference.append(i)
            i += 1
            j += 1
    return Alignment(to_hypothesis, to_reference, substituted, deleted, inserted)
