"""The `ncner` command. Command modules import spaCy inside their function, so --help is quick."""

import io
import sys
import warnings
from importlib import import_module

import typer

from ..core.errors import InputError, InputWarning
from .closed_pipes import outliving_readers

__all__ = ["main"]

COMMANDS = (
    "tag",
    "redact",
    "evaluate",
    "explain",
    "invariance",
    "asr",
    "correct",
    "convert",
    "check",
    "train",
    "export",
)
#: The commands that end when their output is closed. The others finish their work.
STREAMING = ("tag",)

app = typer.Typer(
    help="Find names in Chinese text and speech transcripts, and measure how far to trust them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


for _name in COMMANDS:
    app.command(_name)(getattr(import_module(f"{__name__}.{_name}"), _name))


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def main(args: list[str] | None = None) -> None:
    """Run the command in `args`, or else in `sys.argv`, and exit. Bad input exits 2."""
    command = next(iter(sys.argv[1:] if args is None else args), None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show Chinese gets escapes, not a crash at the end of a long run.
        sys.stdout.reconfigure(errors="backslashreplace")
    with outliving_readers(streaming=command in STREAMING), warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = _show_warning
        try:
            app(args=args, prog_name="ncner")
        except (InputError, OSError) as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)
