"""The table of what fine-tuning did to a base model's labels."""

from collections.abc import Mapping

from ..workflow.label_changes import LabelChange
from .table import Table, percent


def old_label_table(changes: Mapping[str, LabelChange]) -> Table:
    """A row for each label of `TrainingResult.old_labels`. `print` it."""
    rows = [
        [label, c.before, c.after, c.same]
        + [percent(rate) for rate in (c.agreement, c.dev_f1_before, c.dev_f1_after)]
        for label, c in changes.items()
    ]
    return Table(
        "The base model's labels: found in held-out text, and scored on dev (%)",
        ["Label", "Before", "After", "Same", "Agreement", "Dev F1 before", "Dev F1 after"],
        rows,
        note="Agreement is the new model's F1 against the base's entities: 100 is no change.",
    )
