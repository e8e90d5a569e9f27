"""This module says which CircuitPython a board in its UF2 bootloader needs, and installs it."""

import contextlib
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rps_tools.common import builds
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.flash import drives, identity, uf2
from rps_tools.flash.identity import Identity

INFO_FILE = "INFO_UF2.TXT"
HOW_TO_ENTER = (
    "hold BOOTSEL or BOOT while you plug in an RP2040 or RP2350 board, flick a Wio "
    "Terminal's power switch past ON twice, or press reset twice on another"
)
RESTART_S = 90
POLL_S = 0.5

_VERSION = re.compile(rb"Bootloader v?(\d+)\.(\d+)")
# On an ESP32 with 4 MB, CircuitPython 10 needs the larger program partition of this TinyUF2.
_ROOMY = (0, 33)


class _Kind(NamedTuple):
    families: tuple[int | None, ...]  # Of the UF2 files that it takes.
    board_ids: tuple[str, ...]  # The supported boards that it may be.
    needed_for_10: tuple[int, int] | None = None  # The oldest bootloader that will do.


# By a word of the Board-ID line in its INFO_UF2.TXT. The first two are in the chip's ROM, and so
# cannot tell which board they are on.
_KINDS = {
    "RPI-RP2": _Kind((uf2.RP2040,), identity.RP2040_BOARDS),
    "RP2350": _Kind((uf2.RP2350,), identity.RP2350_BOARDS),
    "ESP32S2-FeatherRevTFT": _Kind(
        (uf2.ESP32_S2,), ("adafruit_feather_esp32s2_reverse_tft",), _ROOMY
    ),
    "ESP32S3-FeatherRevTFT": _Kind(
        (uf2.ESP32_S3,), ("adafruit_feather_esp32s3_reverse_tft",), _ROOMY
    ),
    "WioTerminal": _Kind((uf2.SAMD51, None), ("seeeduino_wio_terminal",)),
}


@dataclass(frozen=True)
class Firmware:
    """A UF2 file that holds CircuitPython for a board that has a build."""

    path: Path
    identity: Identity
    families: frozenset[int | None]


def read_firmware(path: Path, requested: Build | None) -> Firmware:
    blocks = uf2.read(path)
    program = b"".join(block.data for block in blocks)
    version = version_of(program, path)
    candidates = ([requested] if requested else []) + builds.load_all()
    board_ids = (board_id for build in candidates for board_id in build.board_ids)
    # The program holds its board id as a C string.
    found = Identity(version, next((b for b in board_ids if b.encode() + b"\0" in program), None))
    found.require_recent(str(path))
    if found.board_id is None:
        raise CommandError(
            f"{path} is CircuitPython for a board that has no build. `rps boards` lists the builds "
            "with their download pages"
        )
    return Firmware(path, found, frozenset(block.family for block in blocks))


def version_of(program: bytes, path: Path) -> str:
    """The version of the CircuitPython in this file. Any other program is refused."""
    version = identity.version_in(program)
    if version is None:
        raise CommandError(
            f"{path} is not CircuitPython. Get that from {identity.download_page(None)}"
        )
    return version


def advice(drive: Path, requested: Build | None) -> str:
    """Where to get CircuitPython for the board behind this bootloader drive."""
    kind = _kind(drive)
    board_ids = kind.board_ids if kind else ()
    if requested:
        board_ids = tuple(b for b in board_ids if b in requested.board_ids) or board_ids
    pages = [identity.download_page(board_id) for board_id in board_ids or (None,)]
    return (
        f"the board at {drive} is in its bootloader. Download the CircuitPython .uf2 file for "
        "your board, and run this again with --uf2 FILE. That erases a MicroPython or Arduino "
        "program, so save yours first.\n  " + "\n  ".join(pages)
    )


def require_fit(drive: Path, firmware: Firmware, requested: Build | None) -> None:
    kind = _kind(drive)
    if kind and firmware.families.isdisjoint(kind.families):
        raise CommandError(f"{firmware.path} is for another chip: {advice(drive, requested)}")
    if kind and kind.needed_for_10 and firmware.identity.major >= 10:
        _require_version(drive, firmware, kind.needed_for_10)


def install(drive: Path, firmware: Firmware) -> Path:
    """Copy CircuitPython to the board, and return the drive with which it comes back."""
    others = set(drives.holding(identity.BOOT_OUT))
    with drives.exclusive(drive):
        failure = _copy(firmware.path.read_bytes(), drive)
    deadline = time.monotonic() + RESTART_S
    while time.monotonic() < deadline:
        for found in set(drives.holding(identity.BOOT_OUT)) - others:
            with contextlib.suppress(CommandError, OSError):  # It may be half written.
                identity.read(found)
                return found
        time.sleep(POLL_S)
    raise CommandError(
        f"no CIRCUITPY drive appeared in the {RESTART_S} s after {firmware.path.name} was "
        f"copied.{failure} If your computer does not mount drives by itself, mount it. Then run "
        f"this again. If the board is back in its bootloader, see whether that needs an update: "
        f"{identity.download_page(firmware.identity.board_id)}"
    )


def _require_version(drive: Path, firmware: Firmware, oldest: tuple[int, int]) -> None:
    found = _VERSION.search((drive / INFO_FILE).read_bytes())
    version = (int(found[1]), int(found[2])) if found else None
    if version is None or version < oldest:
        has = f"has {version[0]}.{version[1]}" if version else "does not give its version"
        raise CommandError(
            f"CircuitPython {firmware.identity.version} needs the TinyUF2 bootloader "
            f"{oldest[0]}.{oldest[1]} or newer, and this board {has}. Nothing was written. Use "
            "CircuitPython 9, or save the board's files and update its bootloader: "
            f"{identity.download_page(firmware.identity.board_id)}"
        )


def _copy(content: bytes, drive: Path) -> str:
    """Returns a sentence on how the copy failed, if it seemed to."""
    file = (drive / "firmware.uf2").open("wb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The board restarts on the last block, often before the computer thinks it is done.
        return f" The copy ended with: {error.strerror}."
    return ""


def _kind(drive: Path) -> _Kind | None:
    info = (drive / INFO_FILE).read_text(errors="replace")
    board_line = info.partition("Board-ID:")[2].partition("\n")[0]
    return next((kind for word, kind in _KINDS.items() if word in board_line), None)
