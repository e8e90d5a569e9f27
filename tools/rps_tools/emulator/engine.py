"""This module starts and talks to the Node.js process that emulates the chip.

js/main.mjs lists the requests that the process answers.
"""

import contextlib
import json
import subprocess
import threading
from pathlib import Path
from typing import Any

from rps_tools.emulator import programs

_MAIN = Path(__file__).resolve().parent / "js" / "main.mjs"


class Engine:
    def __init__(self) -> None:
        self.ms = 0.0
        # Held across several requests by callers who need time to stand still between them.
        self.lock = threading.RLock()
        self._process = subprocess.Popen(
            [programs.find("node"), _MAIN, programs.rp2040js()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def ask(self, request: str, **values: Any) -> dict[str, Any]:
        with self.lock:
            self._requests.write(json.dumps({"request": request, **values}) + "\n")
            self._requests.flush()
            line = self._replies.readline()
            if not line:
                raise RuntimeError(f"the emulator ended with status {self._process.wait()}")
            reply: dict[str, Any] = json.loads(line)
            if "error" in reply:
                raise RuntimeError(reply["error"])
            self.ms = reply["ms"]
            return reply

    def close(self) -> None:
        # It holds nothing of value, and may be deep in a long run if we were interrupted.
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
