"""The ten labels that both models learn, and what a corpus with coarser ones says of them."""

from ncner_spacy.core.records import Entity

FINE = (
    *("PER", "ORG", "GPE", "LOC", "FAC"),
    *("WORK_OF_ART", "PRODUCT", "EVENT", "TITLE", "ADDRESS"),
)
#: What `zh_ncner` gives for a fine label. The others are no entity to it.
COARSE = {"PER": "PER", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC", "ORG": "ORG"}
COARSE_LABELS = tuple(dict.fromkeys(COARSE.values()))
#: A stretch that has no loss and is not scored.
UNSURE = "UNSURE"
NONE = ""

#: The classes that a span with each label may have.
CHOICES: dict[str, tuple[str, ...]] = {
    **{label: (label,) for label in (NONE, *FINE)},
    "PLACE": ("GPE", "LOC", "FAC"),
    "SITE": ("GPE", "LOC", "FAC", "ORG"),
    "PARTY": ("PER", "ORG"),
    "POST": ("TITLE", NONE),
    "THING": ("WORK_OF_ART", "PRODUCT", "EVENT", NONE),
}


def coarse(label: str) -> str:
    """PER, LOC, ORG or NONE, or UNSURE where the label leaves that open."""
    found = {COARSE.get(choice, NONE) for choice in CHOICES.get(label, ())}
    return found.pop() if len(found) == 1 else UNSURE


def are_rivals(one: Entity, other: Entity) -> bool:
    """Spans that overlap exclude each other, but an address may hold its parts."""
    same_layer = (one.label == "ADDRESS") == (other.label == "ADDRESS")
    return same_layer and one.start < other.end and other.start < one.end
