"""Save with the component what spaCy's config would lose: a later threshold, and a name's `$`."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from ..core.errors import InputError
from .listed_names import NameLists
from .settings import DEFAULT_THRESHOLD, Threshold

_DOLLARS = re.compile(r"\$+")


class ConfiguredSettings:
    """`threshold`, `force` and `forbid` as the config gave them."""

    def __init__(
        self, threshold: Threshold, force: Mapping[str, Sequence[str]], forbid: Sequence[str]
    ) -> None:
        self._threshold = deepcopy(threshold)
        self._force, self._forbid = dict(force), list(forbid)

    def threshold(self, saved: Mapping[str, Any] | None = None) -> Threshold:
        """The one that was set before saving, unless loading has changed the config's."""
        later = json.loads((saved or {}).get("threshold") or "null")
        if later and later["configured"] == self._threshold:
            return later["set"]
        return DEFAULT_THRESHOLD if self._threshold == {} else deepcopy(self._threshold)

    def lists(self) -> NameLists:
        """The forced and the forbidden names."""
        return NameLists(self._force, self._forbid)

    def to_save(self, threshold: Threshold) -> dict[str, Any]:
        """The entries for the component's `cfg`, where its threshold is now `threshold`."""
        names = [name for name in self._names() if "$" in name]
        if variable := next((name for name in names if "${" in name), None):
            raise InputError(
                f"The listed name {variable} cannot be saved: a config takes ${{ for a variable.",
                remedy="Take it off the list, and give it to `ncner tag --force` or `--forbid`.",
            )
        # As a string, since the JSON reader of `cfg` would turn 0.7 into 0.7000000000000001.
        later = json.dumps({"configured": self._threshold, "set": threshold}, default=float)
        return {"threshold": None if threshold == self.threshold() else later, "spellings": names}

    def respell(self, saved: Mapping[str, Any]) -> bool:
        """Undo the config's doubling of `$` at each saving. Returns whether any name has one."""
        # Format 1 kept no spellings, so a name may have been doubled, or been given at loading.
        guesses = (form for name in self._names() for form in (name, name.replace("$$", "$")))
        spellings: dict[str, dict[str, None]] = {}
        for name in saved.get("spellings", guesses):
            spellings.setdefault(_DOLLARS.sub("$", name), {})[name] = None

        def respelt(names: Iterable[str]) -> list[str]:
            forms = (form for n in names for form in spellings.get(_DOLLARS.sub("$", n), [n]))
            return list(dict.fromkeys(forms))

        self._force = {label: respelt(names) for label, names in self._force.items()}
        self._forbid = respelt(self._forbid)
        return any("$" in name for name in self._names())

    def _names(self) -> list[str]:
        return [name for names in (*self._force.values(), self._forbid) for name in names]
