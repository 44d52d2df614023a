from pathlib import Path

from ncner_spacy.asr import FORMATS

MANUAL = Path(__file__).parents[2] / "docs" / "asr.md"


def test_help_and_manual_name_every_format(ncner):
    usage, manual = (
        ncner("asr", "--help").out,
        MANUAL.with_name("transcripts.md").read_text("utf-8"),
    )
    usage = "".join(usage.split())  # The help is wrapped at hyphens too.
    assert [name for name in FORMATS if name not in usage or f"`{name}`" not in manual] == []
