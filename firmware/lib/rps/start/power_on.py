"""What boot.py does: the work that needs the drive, while no computer can have it.

It must print nothing, since CircuitPython would write that to a file. What it imports is gone
again before the game starts, and an ordinary start imports as little as it can.
"""

import os
import sys
from binascii import crc32

import microcontroller
from micropython import const

from rps import Any
from rps.save import save_format
from rps.save.save_format import SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.spare import Spare

_LARGEST_SETTINGS = const(8192)
_LOGGED = b"\x60\x9f"  # The journal's record of events.LOGGED.


def look_after_memory(
    settings_file: "bytes | None" = None, platform: str = sys.platform, path: str = ""
) -> None:
    """The arguments are for the simulator. `path` is the drive's."""
    nvm: Any = microcontroller.nvm
    can_append, log = platform.startswith("RP2"), _log_name(settings_file, path)
    if can_append:  # Then every save goes to nvm, so a whole one there is the latest.
        image = bytes(nvm[0:SIZE])
        if _is_fit_to_play_on(image) and not (log and _may_lack_logging(image)):
            return
    from rps.devices.drive import Drive
    from rps.save.recovery import recover
    from rps.save.spare import Spare

    spare = Spare(Drive(path))
    generation, image = recover(nvm, spare, can_append)
    if not image:
        return
    if log and (_follows_brownout(platform) or not _may_lack_logging(image)):
        log = ""
    if log or (not generation and spare.sound):
        try:
            _open_game(nvm, spare, can_append, log, generation)
        except (OSError, MemoryError):
            pass  # The rounds go on waiting, and the game says so.
        generation, image = recover(nvm, spare, can_append)
    # The game may find a computer attached, so an erase that is coming must be covered now.
    is_erase_coming = not (can_append and _is_fit_to_play_on(image))
    saved = image.rstrip(b"\xff")
    if is_erase_coming and generation and spare.newest()[2] != saved:
        spare.keep(generation, crc32(image), image, len(saved))


def _is_fit_to_play_on(image: bytes) -> bool:
    """Is it a whole save, numbered by this release, with room for a sitting?"""
    snapshot = save_format.snapshot_in(image)
    generation = save_format.generation_of(save_format.unpack_snapshot(snapshot))
    events = (len(image[len(snapshot) :].rstrip(b"\xff")) + 1) // 2
    is_cramped = save_format.is_cramped(events, (SIZE - len(snapshot)) // 2)
    return generation > save_format.OLD_GENERATIONS and not is_cramped


def _may_lack_logging(image: bytes) -> bool:
    return not image.rstrip(b"\xff").endswith(_LOGGED)


def _follows_brownout(platform: str) -> bool:
    """safemode.py resets after one, and the supply may fail again at any moment."""
    from rps.devices.guard import sleep_memory

    memory = sleep_memory()
    if memory is not None and bytes(memory[:4]) == b"dip!":  # The note that safemode.py leaves.
        memory[:4] = bytes(4)
        return True
    # An ESP32 may clear that memory at a reset, so there any reset by a program counts.
    reason, reasons = microcontroller.cpu.reset_reason, microcontroller.ResetReason
    return reason == reasons.BROWNOUT or (platform == "Espressif" and reason == reasons.SOFTWARE)


def _log_name(text: "bytes | None", path: str) -> str:
    if text is None:
        try:
            with open(path + "/settings.toml", "rb") as file:
                text = file.read(_LARGEST_SETTINGS + 1)
        except OSError:
            return ""
    if b"RPS_LOG" not in text.upper().replace(b"# RPS_LOG", b""):  # Then it need not be parsed.
        return ""
    from rps.start import settings

    return str(settings.read(text, {"RPS_LOG_FILE": ("", settings.log_file)})[0]["RPS_LOG_FILE"])


def _open_game(nvm: "Any", spare: "Spare", can_append: bool, log: str, generation: int) -> None:
    """No brain is woken, so none can hang the board before USB starts."""
    from rps.save.store import Store

    store = Store(nvm, can_append, lambda limit: 0, drive=spare.drive)
    if store.problem or store.rounds_lost:  # That is for the game to tell.
        return
    if not generation:
        store.renumber()  # Now, since the log may fail.
    if log and (backlog := store.game.backlog):
        from rps.save import game_log

        sizes = os.statvfs(spare.drive.path + "/")
        with spare.drive:
            path, pages = f"{spare.drive.path}/{log}", spare.pages(backlog.shelved)
            game_log.bring_up_to_date(store, path, pages, sizes[1] * sizes[4])
