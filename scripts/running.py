"""Run a script's main function the way `ncner` runs a command."""

import sys
from collections.abc import Callable

import typer

from ncner_spacy.core.errors import InputError


def run(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(main)
    try:
        app()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
