"""The folder of a training run, and its checkpoints across interruptions."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..files.overwrite_guard import check_replaceable
from ..learning.progress import STEPS_DONE

_OURS = ("config.cfg", "corpus", "finished", "model-best", "model-last", "earlier")


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def config(self) -> Path:
        return self.path / "config.cfg"

    @property
    def best(self) -> Path:
        return self.path / "model-best"

    @property
    def last(self) -> Path:
        return self.path / "model-last"

    @property
    def finished(self) -> Path:
        return self.path / "finished"

    @property
    def earlier(self) -> Path:
        """Where checkpoints wait while a run is resumed, since spaCy's loop deletes its own."""
        return self.path / "earlier"

    def split(self, name: str) -> Path:
        return self.path / "corpus" / f"{name}.spacy"

    def check_free(self, *, overwrite: bool, inputs: list[Path]) -> None:
        if self.path.is_file():
            raise InputError("this is a file.", self.path, remedy="Name a folder for the run.")
        if self.path.is_dir() and any(self.path.iterdir()) and not overwrite:
            fix = "Pass --resume to go on with its run, or --overwrite to replace it."
            raise InputError("this folder is not empty.", self.path, remedy=fix)
        same = [path for path in inputs if path.resolve() == self.path.resolve()]
        check_replaceable([self.path], same)
        check_replaceable([self.path / name for name in _OURS], inputs)

    def clear(self) -> None:
        """Remove what an earlier run wrote, and nothing else."""
        for name in _OURS:
            _remove(self.path / name)

    def set_aside(self) -> int:
        """Move the checkpoints to `earlier`, and return how many steps the last one had done."""
        self.settle()
        self.earlier.mkdir()
        for folder in (self.best, self.last):
            if folder.exists():
                folder.rename(self.earlier / folder.name)
        return _meta(self.earlier / self.last.name).get(STEPS_DONE, 0)

    def settle(self) -> None:
        """Leave the best whole checkpoint of all runs so far, and the latest whole one."""
        old_best, old_last = self.earlier / self.best.name, self.earlier / self.last.name
        whole = [path for path in (old_best, self.best, old_last, self.last) if _is_whole(path)]
        if whole:
            # model-last holds unscored weights under the last score, so it comes second.
            scored = [path for path in whole if path.name == self.best.name] or whole
            best = max(
                scored, key=lambda path: _meta(path).get("performance", {}).get("ents_f") or 0
            )
            latest = max(reversed(whole), key=lambda path: _meta(path).get(STEPS_DONE, 0))
            for source, target in ((latest, self.last), (best, self.best)):
                if source != target:
                    _remove(target)
                    shutil.copytree(source, target)
        _remove(self.earlier)


def _meta(folder: Path) -> dict[str, Any]:
    try:
        return json.loads((folder / "meta.json").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}


def _is_whole(folder: Path) -> bool:
    """A run that was killed while it saved leaves a checkpoint that is cut short."""
    import srsly

    try:
        srsly.read_msgpack(folder / "ncner" / "model")
        for name in ("ncner/cfg", "vocab/strings.json"):
            srsly.read_json(folder / name)
    except (OSError, ValueError):
        return False
    return bool(_meta(folder)) and (folder / "config.cfg").is_file()


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
