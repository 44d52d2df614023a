"""The names of columns, keys and sheets: how they are compared, and how a message lists them."""

import re
import unicodedata
from collections.abc import Iterable

from ..core.errors import first_few, quote

_BETWEEN_WORDS = re.compile(r"[\s_\u200b\ufeff-]+")
_MOST_LISTED = 30


def fold_name(name: str) -> str:
    """One form for the spellings of a column's name.

    >>> fold_name(" Pred Text"), fold_name("pred_text")
    ('predtext', 'predtext')
    """
    return _BETWEEN_WORDS.sub("", unicodedata.normalize("NFKC", name).casefold())


def list_names(names: Iterable[str]) -> str:
    """Names of columns, keys or sheets, for a message."""
    return first_few([quote(name) for name in names if name], _MOST_LISTED)
