"""Lines of a text, and the limits on what a file may hold."""

import re

from ..core.errors import InputError

#: Characters in a line. A whole Label Studio export is one line, so JSON arrays are exempt.
MAX_LINE = 10_000_000
#: Levels of brackets, in JSON and in inline annotation.
MAX_DEPTH = 100

# Not str.splitlines, which also cuts at characters that a text may hold, such as U+2028.
# CR CR LF is what Windows makes of a CRLF that is written in text mode.
LINE_END = re.compile("\r\r\n|\r\n|\r|\n")


def split_lines(text: str, path: str | None = None) -> list[str]:
    lines = LINE_END.split(text) if "\r" in text else text.split("\n")
    if len(text) > MAX_LINE:
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE:
                raise too_long(MAX_LINE, path, number)
    return lines


def too_long(limit: int, path: str | None, line: int) -> InputError:
    cause = f"the line is longer than the limit of {limit:,} characters."
    return InputError(cause, path, line, remedy="Put each text on a line of its own.")
