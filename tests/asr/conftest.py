import json

import pytest


@pytest.fixture
def write(tmp_path):
    """Save bytes, a text, or a value as JSON."""

    def write(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, ensure_ascii=False)
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
