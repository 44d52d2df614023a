"""Development trials: texts with simulated errors, each with the list that goes with them."""

import random
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ncner_spacy.asr import Name
from ncner_spacy.core.han import HAN
from ncner_spacy.core.records import Entity, Record, flatten

from . import corpora
from .decoys import Decoys
from .mishearing import mishear, sounding_like

_CHINESE = re.compile(f"[{HAN}]{{2,}}")
#: How often a listed name is misheard: a recogniser knows some names, and others not at all.
LISTED = (0.05, 0.05, 0.5, 0.95, 0.95)
#: How often another name is misheard, and two characters of any sentence.
UNLISTED, ANYWHERE = 0.2, 0.25


class Utterance(NamedTuple):
    id: str
    said: str
    heard: str
    #: The right repairs, as start, end and name.
    repairs: frozenset[tuple[int, int, str]] = frozenset()


@dataclass(frozen=True)
class Trial:
    title: str
    utterances: list[Utterance]
    names: list[Name]
    #: What a right repair weighs in fitting, and a wrong one. They set what a score of 0.5
    #: means: on AISHELL dev, about 20 utterances made worse in 7,000.
    gain: float = 1.0
    harm: float = 1.0


def development(data: Path, seed: int) -> Iterator[Trial]:
    rng = random.Random(seed)
    pools, listed = corpora.other_names(data), corpora.hotwords(data, "dev")
    dev, pattern = corpora.aishell(data, "dev"), _any_of(listed)
    named = [record for record in dev if pattern.search(record.text)]
    rest = [record for record in dev if not pattern.search(record.text)]
    labels = {r.text[e.start : e.end]: e.label for r in named for e in r.spans or ()}
    further = {
        "": [],
        " + 10,000 mixed": corpora.distractors(pools.values(), 10_000, seed, listed),
        " + 10,000 people": corpora.distractors([pools["people"]], 10_000, seed, listed),
    }
    for title, others in further.items():
        # zh_ncner was trained on these sentences. With other people in them, they are new to it.
        people = [name for name in listed if labels.get(name) == "PER" and rng.random() < 0.4]
        new = dict(zip(people, rng.sample(pools["people"], len(people)), strict=True))
        names = [
            Name(new.get(name, name), labels.get(name) if rng.random() < 0.3 else None)
            for name in listed
        ]
        records = [
            *(_renamed(record, new) for record in named),
            *rng.sample(rest, 4000 if others else 8000),
        ]
        heard = _heard(records, [name.text for name in names], rng)
        names += map(Name, others)
        yield Trial(f"AISHELL dev{title}", heard, names, 6 if others else 3)
        clean = [
            text
            for name in corpora.CLEAN_DEV
            for text in rng.sample(corpora.clean_sample(data, name, 6000), 900)
        ]
        clean = [re.sub(r"\W", "", text) if rng.random() < 0.3 else text for text in clean]
        yield Trial(
            f"Clean{title}",
            [Utterance("", text, text) for text in clean],
            names,
            1 if others else 2,
        )
    spoken = corpora.commands(data)
    for size, others in ((15, []), (300, []), (len(spoken), further[" + 10,000 mixed"][:3000])):
        yield command_trial(spoken, size, others, rng)
    said = sorted({r.text[e.start : e.end] for r in spoken for e in r.spans or ()})
    decoys = Decoys(
        [[*filter(_CHINESE.fullmatch, said), *listed], pools["people"], pools["firms"][::8]]
    )
    clauses = (part for text in clean for part in re.split("[，。；]", text) if 4 < len(part) < 25)
    records = [
        *rng.sample(spoken, 1500),
        *rng.sample(rest, 500),
        *map(Record, islice(clauses, 0, 6000, 4)),
    ]
    yield decoy_trial(records, decoys, rng)


def decoy_trial(records: Sequence[Record], decoys: Decoys, rng: random.Random) -> Trial:
    """Right texts, on short lists of names that sound like their ordinary words."""
    utterances, names, first = [], [], 0
    while group := records[first : first + rng.choice((15, 15, 150))]:
        key, first = str(first), first + len(group)
        utterances += [Utterance(key, record.text, record.text) for record in group]
        names += [Name(name, id=key) for record in group if (name := decoys.draw(record, rng))]
    return Trial("Decoys", utterances, names, harm=2)


def command_trial(
    records: Sequence[Record], size: int, others: list[str], rng: random.Random
) -> Trial:
    """Every `size` commands share a list. In place of some of their names, it has a like one."""
    records = rng.sample(records, len(records))
    utterances, names = [], [*map(Name, others)]
    for first in range(0, len(records), size):
        group, key = records[first : first + size], str(first)
        said = {r.text[e.start : e.end]: e.label for r in group for e in r.spans or ()}
        said = {name: label for name, label in said.items() if _CHINESE.fullmatch(name)}
        listed = [name for name in said if rng.random() < 0.8]
        alike = {
            _alike(name, rng): said[name]
            for name in said
            if name not in listed or rng.random() < 0.1
        }
        labelled = rng.random() < 0.4
        names += [
            Name(name, (said | alike)[name] if labelled else None, id=key)
            for name in (*listed, *alike)
        ]
        utterances += [each._replace(id=key) for each in _heard(group, listed, rng)]
    return Trial(f"Commands, {size:,} to a list", utterances, names)


def _renamed(record: Record, new: Mapping[str, str]) -> Record:
    text, spans, done = "", [], 0
    for start, end, label in flatten(record.spans or ()):
        text += record.text[done:start]
        name, done = new.get(record.text[start:end], record.text[start:end]), end
        spans.append(Entity(len(text), len(text + name), label))
        text += name
    return Record(text + record.text[done:], tuple(spans))


def _alike(name: str, rng: random.Random) -> str:
    """Another name of the same family, as 王小红 is to 王小明 and 北京西站 to 北京南站."""
    at = rng.randrange(1, len(name))
    if rng.random() < 0.15:
        return name[:at] + sounding_like(name[at], "far", rng) + name[at:]
    slip = "near" if rng.random() < 0.1 else "far"
    return name[:at] + sounding_like(name[at], slip, rng) + name[at + 1 :]


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "$^")


def _heard(
    records: Sequence[Record], listed: Collection[str], rng: random.Random
) -> list[Utterance]:
    pattern, utterances = _any_of(listed), []
    rates = {name: rng.choice(LISTED) for name in listed}
    for record in records:
        text = record.text
        known = [Entity(*name.span(), "listed") for name in pattern.finditer(text)]
        others = [
            span
            for span in record.spans or ()
            if rng.random() < UNLISTED and span.end - span.start < 5
        ]
        if len(text) > 3 and rng.random() < ANYWHERE:
            others.append(Entity(start := rng.randrange(len(text) - 1), start + 2, ""))
        others = [o for o in others if all(o.end <= k.start or k.end <= o.start for k in known)]
        heard, done, repairs = "", 0, set()
        slipped = [k for k in known if rng.random() < rates[text[k.start : k.end]]]
        for start, end, label in flatten([*slipped, *others]):
            if _CHINESE.fullmatch(name := text[start:end]):
                heard += text[done:start]
                wrong, done = mishear(text[:start], name, text[end:], rng), end
                if label == "listed" and wrong != name:
                    repairs.add((len(heard), len(heard + wrong), name))
                heard += wrong
        utterances.append(Utterance("", text, heard + text[done:], frozenset(repairs)))
    return utterances
