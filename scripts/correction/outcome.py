"""What repairs did to a set of utterances, in characters."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein


@dataclass(frozen=True)
class Outcome:
    utterances: int
    characters: int
    edits: int
    mentions: int
    recalled: int
    better: int
    worse: int
    changed: int

    @classmethod
    def of(
        cls,
        said: Sequence[str],
        heard: Sequence[str],
        repaired: Sequence[str],
        names: Sequence[Collection[str]],
    ) -> "Outcome":
        """`names` are the listed ones in each utterance. A mention counts where the text has it."""
        before, after = ([*map(Levenshtein.distance, said, texts)] for texts in (heard, repaired))
        counts = [
            (reference.count(name), text.count(name))
            for reference, text, listed in zip(said, repaired, names, strict=True)
            for name in listed
        ]
        return cls(
            utterances=len(said),
            characters=sum(map(len, said)),
            edits=sum(after),
            mentions=sum(there for there, _ in counts),
            recalled=sum(map(min, counts)),
            better=sum(new < old for old, new in zip(before, after, strict=True)),
            worse=sum(new > old for old, new in zip(before, after, strict=True)),
            changed=sum(old != new for old, new in zip(heard, repaired, strict=True)),
        )

    @property
    def recall(self) -> float | None:
        return self.recalled / self.mentions if self.mentions else None
