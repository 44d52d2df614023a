"""Print the tables of docs/correct.md.

python -m scripts.correction.measure DATA [--only aishell|commands|clean|earnings21|speed]
"""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from statistics import median

from ncner_spacy.asr import Corrected, Name, NameList, read_transcripts
from ncner_spacy.asr.correction.repairing import DEFAULT_THRESHOLD, repair
from ncner_spacy.asr.correction.tagger_evidence import Opinion, Question, SpanJudge
from ncner_spacy.asr.correction.weighing import fitted_scales
from ncner_spacy.core.errors import InputError
from ncner_spacy.core.records import Record
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.report.table import format_cell, percent
from ncner_spacy.workflow.span_opinions import ModelJudge

from ..running import run
from . import corpora, earnings
from .fit import ABLATED, PIPELINE
from .outcome import Outcome
from .trials import command_trial

Table = Iterator[Sequence[object]]


class Remembering:
    """A judge that is asked each question once, so that more rows cost little more time."""

    def __init__(self, judge: SpanJudge) -> None:
        self.judge = judge
        self._known: dict[Question, Opinion] = {}

    def __call__(self, questions: Sequence[Question]) -> list[Opinion]:
        new = [question for question in questions if question not in self._known]
        self._known.update(zip(new, self.judge(new), strict=True))
        return [self._known[question] for question in questions]


class Experiment:
    def __init__(self, data: Path, model: str) -> None:
        self.data, self._model = data, model
        self.hotwords = corpora.hotwords(data, "test")

    @cached_property
    def judge(self) -> Remembering:
        return Remembering(ModelJudge(load_pipeline(self._model)))

    @cached_property
    def lists(self) -> dict[str, NameList]:
        pools = corpora.other_names(self.data)
        kinds = {
            "": [],
            " and 10,000 mixed": pools.values(),
            " and 10,000 people": [pools["people"]],
        }
        return {
            f"400 hotwords{kind}": NameList(
                [*self.hotwords, *corpora.distractors(of, 10_000, 1, self.hotwords)]
            )
            for kind, of in kinds.items()
        }

    def heard(self, system: str = "attention_rescoring") -> Sequence[Record]:
        return read_transcripts(self.data / "aishell-asr" / system / "text")

    def aishell(self) -> Table:
        said = {record.id: record.text for record in corpora.aishell(self.data, "test")}
        listed = {
            key: [name for name in self.hotwords if name in text] for key, text in said.items()
        }
        plain, *longer = self.lists.items()

        def row(
            title: str, heard: Sequence[Record], results: Iterator[Corrected | Record]
        ) -> Sequence[object]:
            keys, before = [each.id for each in heard], [each.text for each in heard]
            after = [result.text for result in results]
            found = Outcome.of([said[k] for k in keys], before, after, [listed[k] for k in keys])
            rate = percent(found.edits / found.characters, 2)
            return title, percent(found.recall), rate, found.better, found.worse

        yield "", "Hotword recall", "CER", "Better", "Worse"
        for system in ("ctc_greedy_search", "attention_rescoring"):
            heard = self.heard(system)
            yield row(f"`{system}`", heard, iter(heard))
            yield row("repaired", heard, repair(heard, plain[1], self.judge, DEFAULT_THRESHOLD))
        for title, names in longer:
            yield row(title, heard, repair(heard, names, self.judge, DEFAULT_THRESHOLD))
        for threshold in (0.2, 0.8):
            yield row(
                f"`--threshold {threshold}`", heard, repair(heard, plain[1], self.judge, threshold)
            )
        yield row("No tagger", heard, repair(heard, plain[1], None, DEFAULT_THRESHOLD))
        for title, variant in (
            ("Context head only", "context"),
            ("Finder and name head only", "name"),
        ):
            scales = fitted_scales(variant, ABLATED)
            yield row(title, heard, repair(heard, plain[1], self.judge, DEFAULT_THRESHOLD, scales))

    def commands(self) -> Table:
        yield "Commands to a list", "Recall as heard", "Repaired", "Better", "Worse", "Of"
        for size in (15, 300):
            trial = command_trial(corpora.commands(self.data), size, [], random.Random(1))
            keys, said, heard, _ = zip(*trial.utterances, strict=True)
            own: dict[str | None, list[str]] = {}
            for name in trial.names:
                own.setdefault(name.id, []).append(name.text)
            records = [Record(text, id=key) for key, text in zip(keys, heard, strict=True)]
            results = repair(records, NameList(trial.names), self.judge, DEFAULT_THRESHOLD)
            before, after = (
                Outcome.of(said, heard, texts, [own.get(key, []) for key in keys])
                for texts in (heard, [result.text for result in results])
            )
            yield (
                size,
                percent(before.recall),
                percent(after.recall),
                after.better,
                after.worse,
                len(said),
            )

    def clean(self) -> Table:
        yield "Changed, of 3,000 sentences", *self.lists
        for title, path in corpora.CLEAN_TEST.items():
            records = [Record(text) for text in corpora.clean_sample(self.data, path, 3000)]
            runs = (
                repair(records, names, self.judge, DEFAULT_THRESHOLD)
                for names in self.lists.values()
            )
            yield title, *(sum(bool(result.corrections) for result in results) for results in runs)

    def earnings21(self) -> Table:
        return earnings.table(self.data / "earnings21")

    def speed(self) -> Table:
        heard, judge = self.heard(), self.judge.judge
        others = corpora.distractors(
            corpora.other_names(self.data).values(), 99_600, 1, self.hotwords
        )
        list(repair(heard[:500], NameList(self.hotwords), judge, DEFAULT_THRESHOLD))
        yield "Names", "CPU seconds to index", "To repair"
        for names in (self.hotwords, [*self.hotwords, *others]):
            start = time.process_time()
            listed = NameList(map(Name, names))
            indexing, times = time.process_time() - start, []
            for _ in range(3):
                start = time.process_time()
                list(repair(heard, listed, judge, DEFAULT_THRESHOLD))
                times.append(time.process_time() - start)
            yield len(names), f"{indexing:.1f}", f"{median(times):.1f}"


def main(data: Path, model: str = PIPELINE, only: list[str] | None = None) -> None:
    experiment = Experiment(data, model)
    tables: dict[str, Callable[[], Table]] = {
        name: getattr(experiment, name)
        for name in ("aishell", "commands", "clean", "earnings21", "speed")
    }
    if unknown := set(only or ()) - tables.keys():
        raise InputError(f"{min(unknown)} is not one of {', '.join(tables)}.")
    for name in only or tables:
        for number, row in enumerate(tables[name]()):
            print("|", " | ".join(map(format_cell, row)), "|", flush=True)
            if not number:
                print("|---|" + "--:|" * (len(row) - 1))
        print()


if __name__ == "__main__":
    run(main)
