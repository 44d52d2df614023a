"""What `mkdocs build` needs to make a site of pages that are written for a git host."""

import re
from pathlib import Path
from typing import Any

from griffe import Extension, Object
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[1]
PUBLISHED = ("README*.md", "LICENSE", "docs/*.*", "assets/*/README.md")
ARGUMENT = re.compile(r"^([a-z_]\w*(?:, \w+)*): ", re.MULTILINE)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Lay the site out as the repository is, so that one relative link serves both."""
    theme = [file for file in files if file.src_dir != config.docs_dir]
    paths = sorted(path.relative_to(ROOT) for pattern in PUBLISHED for path in ROOT.glob(pattern))
    urls = config.use_directory_urls
    return Files(theme + [File(str(path), str(ROOT), config.site_dir, urls) for path in paths])


def on_page_markdown(markdown: str, **_: Any) -> str:
    """A git host needs a backslash before a `|` in a cell's code. MkDocs would show it."""
    return re.sub(r"`[^`\n]+`", lambda code: code[0].replace(r"\|", "|"), markdown)


class ArgumentLists(Extension):
    """Show a docstring's lines of `name: meaning` as a list, not as one paragraph."""

    def on_instance(self, *, obj: Object, **_: Any) -> None:
        if obj.docstring:
            summary, gap, body = obj.docstring.value.partition("\n\n")
            obj.docstring.value = summary + gap + ARGUMENT.sub(r"\n- `\1`: ", body)
