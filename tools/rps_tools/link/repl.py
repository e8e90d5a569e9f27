"""This module stops the game, runs code at CircuitPython's raw REPL, and starts the game again.

mpremote runs the code. Getting in and out is done here, because mpremote's way in waits for the
English words "soft reboot", which a translated CircuitPython never says, and it has no way out
that restarts code.py.
"""

import ast
import binascii
import contextlib
import io
import re
import struct
import time
from collections.abc import Iterator
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from rps_tools.common.errors import CommandError
from rps_tools.link.transport import open_transport

# Seconds.
POLL = 0.25
INTERRUPT_AGAIN = 2.5  # No sooner: a second Ctrl-C could break into the save that the first began.
HANDSHAKE = 6
ANSWER = 10
GAME_START = 32  # A start from source, or one that writes a long log, is slow.
KNOCK = 4  # Longer than a good start takes, so that a running game is seldom sent a stray key.

CHUNK_BYTES = 1024

_CTRL_A, _CTRL_B, _CTRL_C, _CTRL_D = b"\x01", b"\x02", b"\x03", b"\x04"
_RAW_BANNER = rb"raw REPL; CTRL-B to exit\r\n"
_END_OF_REPLY = rb"(?s)\x04.*\x04.*>"
_PROMPT = b"\n>>> "
# The game's own words, and the prompt. Whatever else CircuitPython says may be in any language.
_END_OF_START = rb"(ready brain=|No display).*\n|" + _PROMPT
_TERMINAL_CONTROLS = re.compile(r"\x1b\]0;.*?\x1b\\|\x1b\[[0-9;]*[A-Za-z]|\r")
_LINK_FAILURES = (TransportError, OSError, struct.error)
_SAFE_MODE_REASON = 'str(getattr(supervisor.runtime, "safe_mode_reason", "NONE"))'


@contextlib.contextmanager
def connect(port: str) -> Iterator["Repl"]:
    """Stop what the board runs, and start it again afterwards whatever has happened."""
    repl = Repl(open_transport(port))
    try:
        repl.enter()
        yield repl
    finally:
        repl.close()


class Repl:
    def __init__(self, transport: SerialTransport) -> None:
        self.port: str = transport.device_name
        self.program_ended = False  # Whether it did so while `start_game` was listening.
        # Set this to end the visit with a reset, which runs boot.py. Only a port that is behind a
        # USB-serial bridge stays open through that.
        self.needs_reset = False
        self._transport = transport
        self._serial = transport.serial
        self._entered = False
        self._at_prompt = False

    def enter(self) -> None:
        """Stop whatever runs, and begin with an empty heap. It can be called again."""
        self._entered = self._at_prompt = False
        with self._talking():
            try:
                self._reach_raw_repl()
            except (CommandError, KeyboardInterrupt):
                # The game may have stopped, although the board has not yet said so.
                self._serial.write(b"\r" + _CTRL_B + _CTRL_D)
                raise
            self._entered = True
            self._refuse_micropython()
            # A soft reset from here also silences the status bar, which would garble replies.
            self._serial.write(_CTRL_D)
            if not self._listen(rb"(?s)OK\r\n.*" + _RAW_BANNER + b"$", ANSWER)[0]:
                raise TransportError("no prompt after a soft reset")
        self.run("import binascii, microcontroller, supervisor, sys")
        # Only a real reset ends safe mode.
        self.needs_reset |= not self.value(_SAFE_MODE_REASON).endswith("NONE")

    def run(self, code: str) -> str:
        """Run statements, and return what they print."""
        self._at_prompt = False
        with self._talking():
            self._set_timeout(ANSWER)  # With none, mpremote waits for ever on a silent port.
            replies: tuple[bytes, bytes] = self._transport.exec_raw(code, ANSWER)
        self._at_prompt = True
        output, traceback = (reply.decode(errors="replace") for reply in replies)
        if traceback.strip():
            cause = traceback.strip().splitlines()[-1]
            raise CommandError(f"the board on {self.port} reported {cause}")
        return output

    def value(self, expression: str) -> Any:
        text = self.run(f"print(repr({expression}))")
        try:
            return ast.literal_eval(text.strip())
        except (SyntaxError, ValueError) as error:
            raise self._garbled() from error

    def fetch(self, expression: str) -> bytes:
        """The bytes that an expression gives on the board. A UART has no checks of its own."""
        self.run(f"data = {expression}")
        encoded, checksum = self.value("(binascii.b2a_base64(data), binascii.crc32(data))")
        with contextlib.suppress(binascii.Error):
            if binascii.crc32(data := binascii.a2b_base64(encoded)) == checksum:
                return data
        raise self._garbled()

    def send(self, data: bytes, receiver: str) -> None:
        """Call a function on the board with one piece of the data after another."""
        for start in range(0, len(data), CHUNK_BYTES):
            piece = data[start : start + CHUNK_BYTES]
            encoded = binascii.b2a_base64(piece, newline=False)
            code = f"data = binascii.a2b_base64({encoded!r})\n{receiver}(data)\n"
            checksum = self.run(code + "print(binascii.crc32(data))")
            if checksum.strip() != str(binascii.crc32(piece)):
                raise self._garbled()

    def start_game(self) -> str:
        """Leave the REPL, and return the console's text up to where the game is ready or stuck."""
        with self._talking():
            self._leave()
            try:
                heard = self._hear_start()
            except _LINK_FAILURES:
                if self.needs_reset:
                    return "It has been reset, which closes its port."
                raise
        return _TERMINAL_CONTROLS.sub("", heard.decode(errors="replace")).strip()

    def close(self) -> None:
        # If the link is broken, the error that broke it is the one worth reporting.
        with contextlib.suppress(*_LINK_FAILURES):
            if self._entered:
                self._leave()
        with contextlib.suppress(*_LINK_FAILURES):
            self._transport.close()
        self._serial.close()

    def _reach_raw_repl(self) -> None:
        began = time.monotonic()
        next_interrupt, heard = began, b""
        while (now := time.monotonic()) < began + HANDSHAKE:
            if now >= next_interrupt:
                self._serial.write(_CTRL_C)
                next_interrupt = now + INTERRUPT_AGAIN
            # Again and again, because "Press any key to enter the REPL" swallows one key, and
            # Ctrl-C all that come with it.
            self._serial.write(b"\r" + _CTRL_A)
            heard += self._listen(_RAW_BANNER, POLL)[1]
            if re.search(_RAW_BANNER, heard):
                return
        symptom = "answers, but not as CircuitPython does" if heard else "is silent"
        raise CommandError(
            f"{self.port} {symptom}. Check that it is the board's port, that the board has "
            "CircuitPython and that no other program has it open. Then press the board's reset "
            "button or plug it in again"
        )

    def _refuse_micropython(self) -> None:
        """Before any soft reset, at which MicroPython runs a boot.py that may never end."""
        self._serial.write(b"import sys; print(sys.implementation.name)" + _CTRL_D)
        if b"micropython" in self._listen(_END_OF_REPLY, ANSWER)[1]:
            raise CommandError(
                f"the board on {self.port} runs MicroPython, and the machine needs CircuitPython. "
                "Save the board's files, then install it from https://circuitpython.org/downloads"
            )

    def _leave(self) -> None:
        if self.needs_reset and self._at_prompt:
            self._entered = False
            self._transport.exec_raw_no_follow("microcontroller.reset()")
            return
        if not self._at_prompt:  # Cut off in the middle of a command.
            self._serial.write(_CTRL_C)
            self._listen(rb"\x04>", POLL)
        self._serial.write(b"\r" + _CTRL_B)
        self._listen(rb">>> ", HANDSHAKE if self._at_prompt else POLL)
        # A soft reboot and not a reset, which would pull the drive from under the computer.
        self._serial.write(_CTRL_D)
        self._entered = False  # Only now, so that `close` finishes what a Ctrl-C cuts short.
        self._listen(rb"\n", POLL)

    def _hear_start(self) -> bytes:
        heard = b""
        for _ in range(GAME_START // KNOCK):
            found, heard = self._listen(_END_OF_START, KNOCK, heard)
            if found:
                break
            self._serial.write(b"\r")  # Which brings up the prompt only if the program has ended.
        self.program_ended = heard.endswith(_PROMPT)
        if self.program_ended:
            self._serial.write(_CTRL_D)  # Or the board would stay in the REPL.
        return heard.removesuffix(_PROMPT)

    def _set_timeout(self, seconds: float) -> None:
        if self._serial.timeout != seconds:  # pyserial sets the whole port up again each time.
            self._serial.timeout = seconds

    def _listen(self, pattern: bytes, seconds: float, heard: bytes = b"") -> tuple[bool, bytes]:
        """Read up to the end of the first match and no further, or until the time is up."""
        self._set_timeout(min(seconds, POLL))
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            heard += self._serial.read(1)
            if re.search(pattern, heard):
                return True, heard
        return False, heard

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            with contextlib.redirect_stdout(io.StringIO()):  # mpremote prints when it fails.
                yield
        except _LINK_FAILURES as error:
            raise CommandError(
                f"the board on {self.port} stopped answering ({error}). Check the cable, close "
                "any other program that uses the port, and run this again"
            ) from error

    def _garbled(self) -> CommandError:
        return CommandError(
            f"data was garbled on {self.port}. Close any other program that uses the port, or "
            "try another cable, and run this again"
        )
