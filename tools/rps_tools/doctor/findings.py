"""This module defines a finding, which is the result of one check, and formats the report."""

import platform
import textwrap
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import NamedTuple

OK, NOTE, FAULT = "ok", "note", "FAULT"
REPORT_IT = "open an issue where you got this project, and paste in the report below"

_WIDTH = 80
_MARGIN = " " * 17
_MOST_NAMES = 3


class Finding(NamedTuple):
    """`fact` goes into the report, so whatever the owner has named or typed belongs in `advice`."""

    verdict: str
    topic: str
    fact: str
    advice: str = ""

    def headline(self) -> str:
        return _wrapped(self.fact, f"{self.verdict:<7}{self.topic}".ljust(len(_MARGIN)))

    def in_full(self) -> str:
        advice = (_wrapped(line, _MARGIN) for line in self.advice.splitlines() if line.strip())
        return "\n".join((self.headline(), *advice))


def _wrapped(text: str, opening: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=opening,
        subsequent_indent=_MARGIN,
        break_long_words=False,
        break_on_hyphens=False,
    )


def listed(names: Iterable[str]) -> str:
    names = sorted(names)
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


def report(findings: Sequence[Finding]) -> str:
    """Fenced, so that it keeps its columns in a bug report."""
    computer = f"{platform.system()}, Python {platform.python_version()}"
    heading = f"rps doctor {version('rps-machine')} on {computer}"
    return "\n".join(("```", heading, *(finding.headline() for finding in findings), "```"))
