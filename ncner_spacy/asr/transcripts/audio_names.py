"""The names of audio files, which often serve as ids."""

import re

#: The suffix of an audio or video file, as a regular expression.
MEDIA = r"\.(?i:wav|mp[34]|m4a|flac|ogg|opus|aac|wma|webm|mkv|mov|sph|pcm|amr)"

_SUFFIX = re.compile(rf"{MEDIA}(?:\..*)?$")


def without_media_suffix(name: str) -> str:
    return _SUFFIX.sub("", name)


def audio_name(path: str) -> str:
    """The recording's name where `path` is an audio file's, and otherwise `path`.

    >>> audio_name("data/u1.wav"), audio_name("spk1/u1")
    ('u1', 'spk1/u1')
    """
    stem = without_media_suffix(path)
    return path if stem == path else re.split(r"[/\\]", stem)[-1]
