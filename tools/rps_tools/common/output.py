"""Standard output and error, made safe once for every command."""

import contextlib
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from typing import Any, TextIO, cast

from rps_tools.common.errors import CommandError

_READER_HAS_GONE = (errno.EPIPE, errno.EINVAL)  # The second is how Windows says it.
# All control characters but tab and the line ends, and those that reverse the text after them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def printable(text: str) -> str:
    """With whatever a terminal would obey spelled out, as in \\x1b."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


@contextlib.contextmanager
def unfailing() -> Iterator[None]:
    """Within this no print fails, whatever the encoding, and even if nobody is reading."""
    out, err = _Unfailing(sys.stdout), _Unfailing(sys.stderr)
    with (
        contextlib.redirect_stdout(cast(TextIO, out)),
        contextlib.redirect_stderr(cast(TextIO, err)),
    ):
        try:
            yield
        finally:
            out.flush()
            err.flush()
    if out.failure and out.failure.errno not in _READER_HAS_GONE:
        raise CommandError(f"the work is done, but its output was lost: {out.failure.strerror}")


def text_only() -> contextlib.AbstractContextManager[TextIO]:
    """Within this no file's name, and no board's console, can act on the terminal."""
    return contextlib.redirect_stdout(cast(TextIO, _TextOnly(sys.stdout)))


class _Unfailing:
    """Drops what cannot be written, so that `rps flash | head` still finishes its work."""

    def __init__(self, stream: TextIO | None) -> None:
        self.failure: OSError | None = None
        self._stream = stream or io.StringIO()  # None if it was closed before Python started.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def write(self, text: str) -> int:
        with self._forgiving():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._forgiving():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextlib.contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            # Underneath the buffer, which Python flushes once more as it exits.
            with open(os.devnull, "wb") as nowhere, contextlib.suppress(io.UnsupportedOperation):
                os.dup2(nowhere.fileno(), self._stream.fileno())


class _TextOnly:
    def __init__(self, stream: TextIO) -> None:
        # Under this name rich finds the stream behind a wrapper, so its colours get through.
        self.rich_proxied_file = stream

    def write(self, text: str) -> int:
        self.rich_proxied_file.write(printable(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.rich_proxied_file, name)
