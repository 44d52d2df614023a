import re

import pytest

from ncner_spacy.rules.merging import RULE_LABELS, with_rules

_MARK = re.compile(r"\[([^\[\]]+)/([A-Z_]+)\]")


@pytest.fixture
def by_rule():
    """What the rules add to a text whose names are marked [成都/GPE], as (text, label, score)."""

    def run(marked, threshold=0.5, labels=RULE_LABELS):
        text, names = _MARK.sub(r"\1", marked), []
        for mark in _MARK.finditer(marked):
            start = len(_MARK.sub(r"\1", marked[: mark.start()]))
            names.append((start, start + len(mark[1]), mark[2], 0.95, 0.5))
        _, found = with_rules(text, names, dict.fromkeys(labels, threshold))
        return [(text[start:end], label, score) for start, end, label, score, _ in sorted(found)]

    return run
