"""What boot.py does: the work that needs the drive, while no computer can have it.

It must print nothing, since CircuitPython would write that to a file. What it imports is gone
again before the game starts.
"""

import os
import sys

import microcontroller
from micropython import const

from rps import Any
from rps.devices.drive import Drive
from rps.save.recovery import recover
from rps.save.spare import Spare

_LARGEST_SETTINGS = const(8192)
_LOGGED = b"\x60\x9f"  # The journal's record of events.LOGGED.


def look_after_memory(
    settings_file: "bytes | None" = None, platform: str = sys.platform, path: str = ""
) -> None:
    """The arguments are for the simulator. `path` is the drive's."""
    nvm: Any = microcontroller.nvm
    spare = Spare(Drive(path))
    generation, kept = spare.newest()
    generation, image = recover(nvm, generation, kept)
    if not spare.is_whole():
        from rps.save import new_spare

        try:
            kept = b""
            new_spare.make(spare)
        except OSError:
            pass  # The machine plays on without one.
    if not image:
        return
    log = "" if image.rstrip(b"\xff").endswith(_LOGGED) else _log_name(settings_file, path)
    if log or (not generation and spare.is_whole()):
        try:
            _open_game(nvm, spare, platform, log, generation)
        except (OSError, MemoryError):
            pass  # The rounds go on waiting, and the game says so.
        generation, image = recover(nvm, *spare.newest())
        kept = spare.newest()[1]
    saved = image.rstrip(b"\xff")
    if generation and kept != saved:
        spare.keep(generation, image, len(saved))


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


def _open_game(nvm: "Any", spare: Spare, platform: str, log: str, generation: int) -> None:
    """No brain is woken, so none can hang the board before USB starts."""
    from rps.save.save_format import GENERATION
    from rps.save.store import Store

    store = Store(nvm, platform.startswith("RP2"), lambda limit: 0, drive=spare.drive)
    if store.problem or store.rounds_lost:  # That is for the game to tell.
        return
    if not generation:
        store.history.amend(GENERATION, b"")  # The rewrite fills it in.
        store.flush(spare_will_do=False)  # Now, since the log may fail.
    if log and (backlog := store.game.backlog):
        from rps.save import game_log

        sizes = os.statvfs(spare.drive.path + "/")
        with spare.drive:
            path, pages = f"{spare.drive.path}/{log}", spare.pages(backlog.shelved)
            game_log.bring_up_to_date(store, path, pages, sizes[1] * sizes[4])
