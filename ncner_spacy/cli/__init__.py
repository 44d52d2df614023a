"""The `ncner` command. Command modules import spaCy inside their function, so --help is quick."""

import os
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec

import typer

from ..errors import InputError, InputWarning

__all__ = ["main"]

COMMANDS = "tag evaluate explain invariance asr convert check train export".split()

app = typer.Typer(
    help="Find names in Chinese text and speech transcripts, and measure how far to trust them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(lambda: None)
for _name in COMMANDS:
    if find_spec(f"{__name__}.{_name}"):
        app.command(_name)(getattr(import_module(f"{__name__}.{_name}"), _name))


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def main(args: list[str] | None = None) -> None:
    """Run a command. Bad input exits 2 with its cause, and a closed pipe ends the run quietly."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = _show_warning
        try:
            try:
                app(args=args, prog_name="ncner")
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes stdout once more at exit, which would raise again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        except (InputError, OSError) as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)
