"""Where sentences start. The network's own cuts are fewer: see core/reach.py."""

import re

from ..core.han import HAN

_STOP = "。｡！？!?"
_END = re.compile(
    # A title or a short aside is matched only so that the marks inside it are passed over.
    r"《[^《》\r\n]{1,128}》|[（(][^（()）\r\n]{0,3}[）)]|https?://[!-~]+"
    rf"|(?P<end>(?:[{_STOP}][{_STOP}…]*|(?<=[{HAN}])[.．](?![.0-9A-Za-z])"
    r"|(?<=[a-z]{3})(?<!Prof)\.(?= +[A-Z]))"
    rf"(?:[”’」』）)】]|[\"'](?![{HAN}\w]))*\s*|[\r\n\u2028\u2029]\s*)"
)
# “好！”他说。 and “真的吗？”的疑问 are each one sentence.
_GOES_ON = re.compile(
    rf"[,，、;；]|(?<=[”’」』])(?:[的等]|[{HAN}]{{1,8}}(?:说|说道|问道?|喊道?|答道?|表示)[。，,])"
)


def sentence_starts(text: str) -> list[int]:
    """The offsets inside `text` at which a new sentence starts. Spaces stay with the last one."""
    first = len(text) - len(text.lstrip())
    ends = (match.end() for match in _END.finditer(text, first) if match["end"])
    return [
        end
        for end in ends
        if end < len(text) and (text[end - 1] in "\r\n" or not _GOES_ON.match(text, end))
    ]
