"""This module lets a command finish its work after its reader has gone, as with `| head -1`."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

# Windows reports a closed pipe as an invalid argument.
_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Output:
    """This wraps a stream, and sends it to the null device once its pipe has closed."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.is_unread = stream, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            if error.errno not in _CLOSED:
                raise
            self.is_unread = True
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


@contextmanager
def outliving_the_reader() -> Iterator[None]:
    out: Any = sys.stdout and _Output(sys.stdout)
    err: Any = sys.stderr and _Output(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        yield


def has_reader_gone() -> bool:
    return isinstance(sys.stdout, _Output) and sys.stdout.is_unread
