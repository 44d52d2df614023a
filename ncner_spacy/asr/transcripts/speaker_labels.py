"""The labels that recognisers put before a speaker's words."""

import re

_NAME = r"(?:speaker|spk|说话人|发言人|讲话人)[ _]?(?:\d+|[a-z?])"
_LABEL = re.compile(rf"(?is)\s*(?:[\[(]({_NAME})[\])][:：]?|({_NAME})\s?[:：])(.*)")


def split_speaker(text: str) -> tuple[str | None, str]:
    """The speaker, or None, and the words.

    >>> split_speaker("[SPEAKER_00]: Hello"), split_speaker("(speaker 1) Hi")
    (('SPEAKER_00', ' Hello'), ('speaker 1', ' Hi'))
    """
    label = _LABEL.fullmatch(text)
    return (label[1] or label[2], label[3]) if label else (None, text)
