"""boot.py runs this before USB starts, which is the one time when no computer can have the drive.

It recovers the save from the spare, writes the game log, and copies the save to the spare if an
erase is coming. It must print nothing, since CircuitPython would write that to a file. An ordinary
start needs none of this, and finds that out with as few imports as it can.
"""

import os
import sys
from binascii import crc32

import microcontroller
from micropython import const

from rps import LARGEST_SETTINGS_FILE, Any, save_format
from rps.save_format import SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.spare import Spare


def look_after_memory(
    settings_file: "bytes | None" = None, platform: str = sys.platform, path: str = ""
) -> None:
    """The arguments are for the simulator. `path` is the drive's."""
    nvm: Any = microcontroller.nvm
    can_append, log = platform.startswith("RP2"), _log_name(settings_file, path)
    if can_append:  # Such a chip always saves to nvm, so a whole save there is the latest.
        image = bytes(nvm[0:SIZE])
        if _is_fit_to_play_on(image) and not (log and _may_have_unlogged_rounds(image)):
            return
    from rps.devices.drive import Drive
    from rps.save.recovery import recover
    from rps.save.spare import Spare

    spare = Spare(Drive(path))
    generation, image = recover(nvm, spare, can_append)
    if not image:
        return
    if log and (_follows_brownout(platform) or not _may_have_unlogged_rounds(image)):
        log = ""
    if log or (not generation and spare.intact_copies):
        try:
            _number_and_log(nvm, spare, can_append, log, generation)
        except (OSError, MemoryError):
            pass  # The rounds go on waiting, and the game says so.
        generation, image = recover(nvm, spare, can_append)
    # The game may find a computer attached, so an erase that is coming must be covered now.
    is_erase_coming = not (can_append and _is_fit_to_play_on(image))
    saved = image.rstrip(b"\xff")
    if is_erase_coming and generation and spare.newest()[2] != saved:
        spare.write(generation, crc32(image), image, len(saved))


def _is_fit_to_play_on(image: bytes) -> bool:
    """Is it a whole save, with a generation from this release, and with room in its journal?"""
    snapshot = save_format.snapshot_in(image)
    generation = save_format.generation_of(save_format.unpack_snapshot(snapshot))
    events, room = save_format.count_records(image[len(snapshot) :]), (SIZE - len(snapshot)) // 2
    is_crowded = save_format.is_journal_crowded(events, room)
    return generation > save_format.OLD_GENERATIONS and not is_crowded


def _may_have_unlogged_rounds(image: bytes) -> bool:
    """False if the journal's last event says that every round is in the log's file."""
    from rps.game.events import LOGGED

    record = bytes(save_format.pack_journal(bytearray((LOGGED,))))
    return not image.rstrip(b"\xff").endswith(record)


def _follows_brownout(platform: str) -> bool:
    """safemode.py resets the board after a brownout, and the supply may fail again at once."""
    from rps.devices import sleep_note

    if sleep_note.take(sleep_note.BROWNOUT):
        return True
    # An ESP32 may lose the note at a reset, so there any reset by a program counts.
    reason, reasons = microcontroller.cpu.reset_reason, microcontroller.ResetReason
    return reason == reasons.BROWNOUT or (platform == "Espressif" and reason == reasons.SOFTWARE)


def _log_name(text: "bytes | None", path: str) -> str:
    """The setting RPS_LOG_FILE, from `text` or else from the drive's settings.toml."""
    if text is None:
        try:
            with open(path + "/settings.toml", "rb") as file:
                text = file.read(LARGEST_SETTINGS_FILE + 1)
        except OSError:
            return ""
    # The parser is slow to import, and the usual file has that setting only in a comment.
    if b"RPS_LOG" not in text.upper().replace(b"# RPS_LOG", b""):
        return ""
    from rps.start import settings

    return str(settings.read(text, {"RPS_LOG_FILE": ("", settings.log_file)})[0]["RPS_LOG_FILE"])


def _number_and_log(
    nvm: "Any", spare: "Spare", can_append: bool, log_name: str, generation: int
) -> None:
    """Give the save a generation if it has none, and write the log if it has a name.

    No brain is loaded, so none can hang the board before USB starts.
    """
    from rps.brain_runner import BrainRunner
    from rps.save.store import Store

    store = Store(nvm, can_append, BrainRunner(lambda limit: 0), spare.drive)
    if store.problem or store.rounds_lost:  # The game must find the damage, to tell of it.
        return
    if not generation:
        store.write_new_generation()  # This comes first, since writing the log may fail.
    if log_name and (log := store.game.pending_log):
        from rps.save import game_log

        sizes = os.statvfs(spare.drive.path + "/")
        with spare.drive:
            path, pages = f"{spare.drive.path}/{log_name}", spare.pages(log.bytes_in_spare)
            game_log.bring_up_to_date(store, path, pages, sizes[1] * sizes[4])
