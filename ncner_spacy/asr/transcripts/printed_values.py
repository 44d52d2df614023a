"""Results that were saved with Python's `print`. They are parsed, and never run."""

import ast
import re
import warnings
from typing import TYPE_CHECKING, Any

from .logs import result_rows

if TYPE_CHECKING:
    from .transcript_file import TranscriptFile

#: Characters in one printed value. Its syntax tree takes far more memory than JSON does.
MAX_PRINTED = 3_000_000

_START = re.compile(r"^\[?(?:\{'\w+':\s|Segment\(\w+=)", re.MULTILINE)


def printed_values(file: "TranscriptFile") -> list[tuple[int, Any]]:
    """Each value with its line, and a list as its items. Empty where the file prints none."""
    if not any(map(_START.match, file.lines)):
        return []
    rows = list(file.rows())
    if _START.match(rows[0][1]) and rows[0][1].endswith(",") and len(rows) > 1:
        rows = [(rows[0][0], " ".join(line for _, line in rows))]  # pprint's
    else:
        rows = result_rows(file, _START.match)
    values = [(number, _parse(line, file, number)) for number, line in rows]
    return [
        (n, item) for n, value in values for item in (value if type(value) is list else [value])
    ]


def _parse(text: str, file: "TranscriptFile", line: int) -> Any:
    remedy = "Save the result with json.dump."
    if len(text) > MAX_PRINTED:
        cause = f"the printed value is longer than the limit of {MAX_PRINTED:,} characters."
        raise file.error(cause, line, remedy=remedy)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of unknown escapes
            return _value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        cause = "this starts as a printed Python value, but it is cut short or is none."
        raise file.error(cause, line, remedy=remedy) from None


def _value(node: ast.expr | None) -> Any:
    """Like `ast.literal_eval`, with `Segment(text=...)` as a dict and `np.float64(1.5)` as 1.5."""
    match node:
        case ast.Call(args=[first, *_]):
            return _value(first)
        case ast.Call(keywords=keywords):
            return {keyword.arg: _value(keyword.value) for keyword in keywords}
        case ast.Dict(keys=keys, values=values):
            return {str(_value(k)): _value(v) for k, v in zip(keys, values, strict=True)}
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return list(map(_value, items))
        case ast.Name() | None:  # nan
            return None
    return ast.literal_eval(node)
