"""These checks look for the damage that power cuts do to a board's drive.

They judge the spare copies of the save, and any space that has leaked.
"""

from collections.abc import Iterator

from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding
from rps_tools.flash.spare import COPIES

_LEAST_LEAK = 16 * 1024  # What folders take is only estimated.


def judge_spare(sound_copies: list[str]) -> Finding:
    if len(sound_copies) == len(COPIES):
        return Finding(OK, "Spare", "Both copies are in place.")
    advice = "Run `rps flash`, which makes a new spare and keeps the machine's memory."
    if sound_copies:
        return Finding(NOTE, "Spare", "One copy is damaged, so only the other is used.", advice)
    return Finding(FAULT, "Spare", "It has no copy, so a power cut could lose the save.", advice)


def judge_space(leaked_bytes: int) -> Iterator[Finding]:
    if leaked_bytes >= _LEAST_LEAK:
        fact = f"About {leaked_bytes // 1024} KB have leaked: they are in use, but by no file."
        advice = (
            "If you need the room, copy your files off, run storage.erase_filesystem() at the "
            "REPL, and then `rps flash`."
        )
        yield Finding(NOTE, "Drive", fact, advice)
