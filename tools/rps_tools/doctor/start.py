"""This check judges the game's start: its duration, the heap it leaves, and what it prints."""

import re
from collections.abc import Iterator

from rps_tools.common import paths
from rps_tools.doctor.findings import FAULT, NOTE, OK, REPORT_IT, Finding

_SLOW_MS = 5000
_TIGHT_BYTES = 25_000
_LINES_SHOWN = 8
_ERROR = re.compile(r"^([A-Za-z]+(?:Error|Exception))\b", re.MULTILINE)
_FRAME = re.compile(r'lib/rps/([\w/]+)\.m?py"\D+(\d+)')  # The words between may be translated.
_COMPLAINT = "Check settings.toml: "


def judge_figures(ms: int, free: int) -> Finding:
    fact = f"Loading takes {ms / 1000:.1f} s, and leaves {free:,} bytes of memory free."
    if ms > _SLOW_MS or free < _TIGHT_BYTES:
        verdict = "slow" if ms > _SLOW_MS else "little"
        advice = "Run `rps flash` without --source, or pick a smaller brain, such as classic."
        return Finding(NOTE, "Start", f"{fact} That is {verdict}.", advice)
    return Finding(OK, "Start", fact)


def complaints(console: str) -> list[str]:
    """What the game itself has said of settings.toml."""
    lines = console.splitlines()
    return [line.removeprefix(_COMPLAINT) for line in lines if line.startswith(_COMPLAINT)]


def judge_console(console: str, ended: bool) -> Iterator[Finding]:
    """`console` goes up to where the game was ready, ended, or had been waited for long enough."""
    lines = [line for line in console.splitlines() if line.strip()] or [""]
    said = "\n".join(("Its last words were:", *lines[-_LINES_SHOWN:]))
    for line in lines:
        if line.startswith("Brain trouble: "):
            advice = f"{line}\n`rps check FILE.py` tries a brain of your own."
            yield Finding(NOTE, "Game", "A brain is in trouble.", advice)
    if lines[-1].startswith("ready "):
        yield Finding(OK, "Game", "It is running again.")
    elif lines[-1].startswith("No display"):
        advice = "It goes on by itself once the display answers."
        yield Finding(FAULT, "Game", "It is waiting for its display.", advice)
    elif ended or _ERROR.search(console):
        advice = f"Run `rps flash`. If that does not help, {REPORT_IT}. {said}"
        yield Finding(FAULT, "Game", f"It stops as it starts{_cause(console)}.", advice)
    else:
        advice = (
            "Another program may be in code.py: run `rps flash`. Or a brain of your own never "
            f"ends: take it out of the drive's brains folder. {said}"
        )
        yield Finding(FAULT, "Game", "It does not get ready.", advice)


def _cause(console: str) -> str:
    """The error's kind and the last of our own files that it passed. The rest may be private."""
    errors = _ERROR.findall(console)
    frames = [
        f" in {module}.py, line {line}"
        for module, line in _FRAME.findall(console)
        if (paths.RPS_PACKAGE / f"{module}.py").is_file()
    ]
    return f", with {errors[-1]}{''.join(frames[-1:])}" if errors else ""
