"""The `ncner` command. Command modules import spaCy inside their function, so --help is quick."""

import io
import os
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from importlib import import_module

import typer

from ..core.errors import InputError, InputWarning

__all__ = ["main"]

COMMANDS = (
    "tag",
    "evaluate",
    "explain",
    "invariance",
    "asr",
    "convert",
    "check",
    "train",
    "export",
)

app = typer.Typer(
    help="Find names in Chinese text and speech transcripts, and measure how far to trust them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _quiet_on_closed_pipe(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: object) -> None:
        try:
            command(**options)
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes stdout once more at exit, which would raise again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    return run


for _name in COMMANDS:
    app.command(_name)(_quiet_on_closed_pipe(getattr(import_module(f"{__name__}.{_name}"), _name)))


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def main(args: list[str] | None = None) -> None:
    """Run a command. Bad input exits 2 with its cause, and a closed pipe ends the run quietly."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show Chinese gets escapes, not a crash at the end of a long run.
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = _show_warning
        try:
            app(args=args, prog_name="ncner")
        except (InputError, OSError) as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)
