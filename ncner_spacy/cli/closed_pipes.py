"""A reader that goes away, as `head` does, costs a command its output and nothing else."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any


class _Pipe(io.FileIO):
    """Once the reader has gone, what is written is thrown away."""

    #: Whether the loss of the reader ends the command, with exit code 0.
    ends_command = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
                raise
        with io.FileIO(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())
        if self.ends_command:
            sys.exit(0)
        return len(data)


@contextmanager
def outliving_readers(*, streaming: bool) -> Iterator[None]:
    """Let a command finish its work, and keep its exit code, when stdout or stderr is closed.

    A `streaming` command has no work but to print, perhaps for ever, so it ends with its stdout.
    """
    with ExitStack() as stack:
        for stream, redirect in ((sys.stderr, redirect_stderr), (sys.stdout, redirect_stdout)):
            # Files and captured streams can seek.
            if not isinstance(stream, io.TextIOWrapper) or stream.seekable() or stream.isatty():
                continue
            pipe = _Pipe(stream.fileno(), "w", closefd=False)
            pipe.ends_command = streaming and stream is sys.stdout
            by_line = bool(stream.line_buffering or stream.write_through)
            text = io.TextIOWrapper(
                io.BufferedWriter(pipe), stream.encoding, stream.errors, line_buffering=by_line
            )
            stack.enter_context(redirect(text))
            stack.callback(_flush, text, pipe)
        yield


def _flush(text: io.TextIOWrapper, pipe: _Pipe) -> None:
    pipe.ends_command = False  # The command has ended, with a code of its own.
    text.flush()
