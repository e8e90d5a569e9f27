"""This module sends the scripts in on_board/ to the board's RAM, and calls their functions."""

import ast
from pathlib import Path
from typing import Any

from rps_tools.common.errors import CommandError
from rps_tools.link.repl import Repl

_SCRIPTS = Path(__file__).with_name("on_board")


class BoardScripts:
    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        self._sent: set[str] = set()

    def call(self, name: str, *arguments: object) -> Any:
        """`name` is such as "display.scan". Arguments and results are plain values."""
        script, function = name.split(".")
        if script not in self._sent:
            self._repl.run((_SCRIPTS / f"{script}.py").read_text(encoding="utf-8"))
            self._sent.add(script)
        # On a line of its own, since the owner's board file may print too.
        output = self._repl.run(f"print('\\n' + repr({function}(*{arguments!r})))")
        try:
            return ast.literal_eval(output.splitlines()[-1])
        except (SyntaxError, ValueError, IndexError) as error:
            raise CommandError("the board's answer was garbled. Try another cable") from error

    def start_afresh(self) -> None:
        """Stop whatever runs, empty the heap and let go of the pins."""
        self._sent.clear()
        self._repl.enter()
