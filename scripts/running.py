"""Run a script's main function the way `ncner` runs a command."""

import re
import sys
from collections.abc import Callable

import typer

from ncner_spacy.core.errors import InputError


def arguments() -> list[str]:
    """The command line's arguments, less the quotes that `spacy project` leaves on Windows."""
    return [re.sub(r'^"(.*)"$', r"\1", argument) for argument in sys.argv[1:]]


def run(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(main)
    try:
        app(arguments())
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
