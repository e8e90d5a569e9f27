"""This module defines the files of an empty spare, which every installer provides.

The spare holds two copies of the save on the drive, in case the power fails. See rps.save.spare.
"""

from rps.save.spare import SECTOR
from rps.save_format import COPY_SIZE, SPARE_COPIES

COPIES = [copy.lstrip("/") for copy in SPARE_COPIES]
FOLDER = COPIES[0].partition("/")[0]
# It sorts before the copies, so a computer that copies by name also puts it before them.
FENCE = f"{FOLDER}/do_not_delete.txt"

_EXPLANATION = """\
This folder belongs to the rock-paper-scissors machine. Please do not delete, move or edit it.

It holds two spare copies of what the machine has learned, in case the power fails while it saves.
This file is a fence: its empty lines keep those copies away from your files in the flash chip.

If the folder is lost or damaged, `rps flash` makes a new one.
"""
_FENCE_TEXT = _EXPLANATION.replace("\n", "\r\n").encode().ljust(SECTOR, b"\n")

# They must be stored in this order, and in one piece.
FILES = {FENCE: _FENCE_TEXT} | dict.fromkeys(COPIES, bytes(COPY_SIZE))
