"""This module reads boot_out.txt to learn which board this is and which CircuitPython it runs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rps_tools.common.errors import CommandError

BOOT_OUT = "boot_out.txt"
OLDEST_MAJOR = 9
NEWEST_MAJOR = 10
RP2040_BOARDS = (
    "raspberry_pi_pico",
    "raspberry_pi_pico_w",
    "adafruit_feather_rp2040",
    "adafruit_macropad_rp2040",
)
RP2350_BOARDS = ("raspberry_pi_pico2", "raspberry_pi_pico2_w")

_BANNER = re.compile(rb"Adafruit\s+CircuitPython\s+(\d+\.\d+[\w.+-]*)")
_BOARD_ID = re.compile(rb"Board ID:[ \t]*([\w.-]+)")


@dataclass(frozen=True)
class Identity:
    version: str
    board_id: str | None  # CircuitPython 6 and older do not tell.

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])

    def require_recent(self, where: str) -> None:
        if self.major < OLDEST_MAJOR:
            raise CommandError(
                f"{where} has CircuitPython {self.version}, which is too old: the machine needs "
                f"{OLDEST_MAJOR} or newer. Get it from {download_page(self.board_id)}"
            )

    def warn_if_untried(self) -> None:
        if self.major > NEWEST_MAJOR:
            print(f"The machine has not been tried on anything newer than {NEWEST_MAJOR}.")


def are_rp2(board_ids: Iterable[str | None]) -> bool:
    """A board that has no build of ours is not known to be."""
    return set(board_ids) <= {*RP2040_BOARDS, *RP2350_BOARDS}


def download_page(board_id: str | None) -> str:
    if board_id is None:
        return "https://circuitpython.org/downloads"
    return f"https://circuitpython.org/board/{board_id}/"


def version_in(content: bytes) -> str | None:
    """The version in CircuitPython's banner, which is in boot_out.txt and in its UF2 file."""
    banner = _BANNER.search(content)
    return banner[1].decode() if banner else None


def read(drive: Path) -> Identity:
    path = drive / BOOT_OUT
    content = path.read_bytes()
    version, board_id = version_in(content), _BOARD_ID.search(content)
    if version:
        identity = Identity(version, board_id[1].decode() if board_id else None)
        if identity.board_id or identity.major < OLDEST_MAJOR:
            return identity
    raise CommandError(
        f"{path} does not give the CircuitPython version and the board id. Eject the drive and "
        "plug the board in again or press reset, which makes CircuitPython write that file anew"
    )
