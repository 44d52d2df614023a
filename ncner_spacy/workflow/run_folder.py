"""The folder of a training run, and its checkpoints across interruptions."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly
from filelock import FileLock, Timeout

from ..core.errors import InputError
from ..files.atomic import write_together
from ..files.overwrite_guard import check_replaceable, check_writable
from ..learning.progress import STEPS_DONE

_LOCK = ".ncner-lock"
# A run's config names its corpus by an absolute path.
_OWN_CORPUS = re.compile(rb'^train = "(\w:)?[/\\].*corpus[/\\]+train\.spacy"', re.MULTILINE)


@dataclass(frozen=True)
class RunFolder:
    """A run owns `files` and the two models, and touches nothing else under `path`."""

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
    def replay(self) -> Path:
        """A copy of the texts that the user gave to replay."""
        return self.path / "corpus" / "ncner-replay.txt"

    @property
    def earlier(self) -> Path:
        """Where checkpoints wait while a run is resumed, since spaCy's loop deletes its own."""
        return self.path / ".ncner-earlier"

    @property
    def successor(self) -> "RunFolder":
        """Where a run that will replace this one's model stays until it has finished."""
        return RunFolder(self.path / ".ncner-next")

    @property
    def current(self) -> "RunFolder":
        """The run that was started last: an unfinished successor, or else this one."""
        return self.successor if self.successor.config.is_file() else self

    @property
    def files(self) -> list[Path]:
        return [self.split("train"), self.split("dev"), self.replay, self.config, self.finished]

    def split(self, name: str) -> Path:
        """The DocBin of the split "train" or "dev"."""
        return self.path / "corpus" / f"{name}.spacy"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out of the folder, which is made if need be. A kill frees it too."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.path / _LOCK).acquire(blocking=False)
        except Timeout:
            fix = "Wait for it to end, or name another folder."
            raise InputError("another run is using this folder.", self.path, remedy=fix) from None
        with held:
            yield

    def check_idle(self) -> None:
        """Raise InputError where another run is using the folder."""
        if (self.path / _LOCK).exists():
            with self.locked():
                pass

    def check_free(self, *, overwrite: bool, inputs: list[Path]) -> None:
        """Raise InputError unless a new run here would cost no input, and no file of the user's."""
        if self.path.is_file():
            raise InputError("this is a file.", self.path, remedy="Name a folder for the run.")
        if not overwrite and any(path.name != _LOCK for path in self.path.glob("*")):
            fix = "Pass --resume to go on with its run, or --overwrite to replace it."
            raise InputError("this folder is not empty.", self.path, remedy=fix)
        models = [self.best, self.last]
        check_replaceable([*self.files, *models, self.earlier, self.successor.path], inputs)
        foreign = [] if self._holds_run() else [path for path in self.files if path.exists()]
        foreign += [path for path in models if path.exists() and not self._is_model(path)]
        if foreign:
            fix = "Move it away, or name another folder."
            raise InputError("no run of `ncner train` made this.", foreign[0], remedy=fix)
        for path in self.files:
            check_writable(path)

    @contextmanager
    def new_run(self) -> Iterator["RunFolder"]:
        """Give a cleared place to set a run up in: the successor's, if there is a model to keep."""
        if self.earlier.exists():
            self.settle()
        _remove(self.successor.path)
        run = self.successor if self.best.exists() or self.last.exists() else self
        run._clear()
        try:
            yield run
        except BaseException:
            run._clear()
            raise

    def take_over(self) -> None:
        """Put a finished successor in this run's place. If cut short, it can be called again."""
        new = self.successor
        if not new.finished.exists():
            return
        for source, target in ((new.best, self.best), (new.last, self.last)):
            if source.exists():
                _remove(target)
                source.rename(target)
        _remove(self.replay)
        pairs = zip(new.files, self.files, strict=True)
        write_together({target: source.read_bytes() for source, target in pairs if source.exists()})
        new.config.unlink()
        _remove(new.path)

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

    def _holds_run(self) -> bool:
        # A saved pipeline has the config of its run too.
        if not self.config.is_file() or (self.path / "meta.json").exists():
            return False
        config = self.config.read_bytes()
        return b"ncner.steps.v1" in config and bool(_OWN_CORPUS.search(config))

    def _is_model(self, path: Path) -> bool:
        return (path / "ncner" / "cfg").is_file() or self._holds_run()

    def _clear(self) -> None:
        for path in self.files:
            path.unlink(missing_ok=True)


def _meta(folder: Path) -> dict[str, Any]:
    try:
        return json.loads((folder / "meta.json").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}


def _is_whole(folder: Path) -> bool:
    """A run that was killed while it saved leaves a checkpoint that is cut short."""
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
