"""This module reads and writes the part of a board's nvm that holds the machine's save.

nvm is CircuitPython's non-volatile memory.
"""

from rps.save_format import SIZE
from rps_tools.common.errors import CommandError
from rps_tools.link.repl import Repl


class BoardNvm:
    def __init__(self, repl: Repl) -> None:
        self.name = f"the memory of the board on {repl.port}"
        self._repl = repl
        size = repl.value("len(microcontroller.nvm or b'')")
        if size < SIZE:
            raise CommandError(
                f"the board on {repl.port} has {size} bytes of nvm, and the machine needs {SIZE}"
            )

    def read(self) -> bytes:
        return self._repl.fetch(f"microcontroller.nvm[0:{SIZE}]")

    def write(self, image: bytes) -> None:
        # Gathered in RAM first: a link that fails half way then leaves nvm as it was, and the
        # flash is erased once and not once for each piece.
        self._repl.run("image = bytearray()")
        self._repl.send(image, "image.extend")
        self._repl.run(f"microcontroller.nvm[0:{SIZE}] = image")
