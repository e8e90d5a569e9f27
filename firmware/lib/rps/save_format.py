"""A save is a checksummed snapshot of the game, followed by a journal of the events since.

A snapshot is made of sections, each with a tag that says what it holds. This module names the
tags and packs the bytes. docs/memory.md has the whole format.
"""

import os
import struct
from binascii import crc32, hexlify

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Sections = dict[int, bytes | memoryview]  # By tag.

MAGIC = b"RPS\x81"
VERSION = 3
SIZE = 4096  # Bytes in a whole save, which is the smallest nvm of any supported chip.
HEADER = "<4sBH"  # The magic number, the version, and the length of the sections.
HEADER_SIZE = 7

# The tags of a snapshot's sections.
MATCH, HABITS, RECENT, BRAIN_NAMES, SETTINGS, PLAYERS = 0, 2, 3, 4, 5, 6
EXTRAS, NAMES, COMPRESSED, TO_RELEARN, BLOCKED_FILES = 8, 9, 10, 11, 12
GENERATION, PENDING_LOG, LOG_OFFSET = 13, 14, 15
INACTIVE_PLAYER = 16  # Plus the player's seat.
TOTALS, STATE, SHARED_STATE, PENDING_EVENTS = 32, 64, 96, 128  # Each plus a brain's number.
RESERVED = 160  # Tags from here up are left for later releases, as are the unused ones below 32.
MATCH_LAYOUT = "<5BH"
EXTRAS_LAYOUT = "<2HI3HB"
PENDING_LOG_LAYOUT = "<IHB"  # The log's codes follow these figures.

# The reasons for which a save cannot be opened.
BLANK, FOREIGN, DAMAGED, NEWER = "blank", "foreign", "damaged", "newer"

# Each new snapshot gets the next generation, which tells the later of two copies. Generations start
# above all that release 57a40c5 gave out, so that a copy from that release never passes for later.
OLD_GENERATIONS = 1 << 24
JOURNAL_FULL = 400  # Events. Replaying more would slow every start.

# The spare is two files on the drive that hold copies of the save. Every start looks for them, and
# their names are here so that it need not import save/spare.py.
SPARE_COPIES = ("/rps_spare/one/copy", "/rps_spare/two/copy")
COPY_SIZE = 33 * 1024


class History:
    """A history is a save in RAM: a snapshot's sections, and the journal of events since.

    That is all that it takes to rebuild a game. A new snapshot makes a new History, so that the
    sections and the journal change together, in one step that Ctrl-C cannot split.
    """

    def __init__(self, sections: "Sections", journal: bytearray, revision: int = 0) -> None:
        self.sections, self.journal = sections, journal
        self.revision = revision  # Goes up whenever the sections change.
        self._measure_room()

    def _measure_room(self) -> None:
        """Work out how many events fit in nvm beside the snapshot, at two bytes each."""
        self.room = (SIZE - snapshot_size(self.sections)) // 2

    def changes(self) -> int:
        """A number that goes up with every change, and so tells whether any is unsaved."""
        return self.revision + len(self.journal)

    def section(self, tag: int) -> bytes:
        """The section's content, decompressed, or nothing if there is no such section."""
        content = self.sections.get(tag, b"")
        if not content or tag not in list(self.sections.get(COMPRESSED, ())):
            return bytes(content)
        # A compressed section has two plain bytes, a 16-bit count, that many bytes which each hold
        # two decimal digits, and then a plain remainder.
        view = memoryview(content)
        end = 4 + view[2] + 256 * view[3]
        digits = hexlify(view[4:end])
        for digit in range(10):
            digits = digits.replace(bytes((48 + digit,)), bytes((digit,)))
        return bytes(view[:2]) + digits + view[end:]

    def set_section(self, tag: int, content: bytes) -> None:
        """Change the snapshot itself, for a change that no event describes."""
        self.revision += 1
        self.sections[tag] = content
        self._measure_room()


def generation_of(sections: "Sections") -> int:
    """0 if the snapshot has none, as with a backup."""
    return int.from_bytes(bytes(sections.get(GENERATION, b"")), "little")


def is_intact_copy(path: str) -> bool:
    """Is this file of the spare there, at full size? A write must never make it grow."""
    try:
        return os.stat(path)[6] == COPY_SIZE
    except OSError:
        return False


def is_journal_crowded(events: int, room: int) -> bool:
    """Is a journal slow to replay, or has it used half of the room that nvm has for events?"""
    return events >= min(JOURNAL_FULL, room // 2)


def pack_names(names: "list[str]") -> bytes:
    return "/".join(names).encode()  # No player and no file has a slash in its name.


def snapshot_size(sections: "Sections") -> int:
    """The header, each section with its tag and length, and the checksum."""
    return HEADER_SIZE + 3 * len(sections) + sum(map(len, sections.values())) + 4


def pack_snapshot_into(image: bytearray, sections: "Sections", share: bool = False) -> None:
    """With `share`, each section is replaced by a view into the image, which frees its RAM."""
    end, view = HEADER_SIZE, memoryview(image)
    for tag in sorted(sections):
        length = len(sections[tag])
        struct.pack_into("<BH", image, end, tag, length)
        end += 3 + length
        image[end - length : end] = sections[tag]
        if share:
            sections[tag] = view[end - length : end]
    struct.pack_into(HEADER, image, 0, MAGIC, VERSION, end - HEADER_SIZE)
    struct.pack_into("<I", image, end, crc32(view[:end]))


def snapshot_in(image: bytes) -> bytes:
    """The snapshot at the start of an image of nvm, or nothing if its checksum fails."""
    end = HEADER_SIZE + int.from_bytes(image[HEADER_SIZE - 2 : HEADER_SIZE], "little")
    is_whole = image[end : end + 4] == struct.pack("<I", crc32(memoryview(image)[:end]))
    return image[: end + 4] if is_whole else b""


def unpack_snapshot(snapshot: bytes) -> "Sections":
    sections: Sections = {}
    at = HEADER_SIZE
    while at < len(snapshot) - 4:
        tag, length = struct.unpack_from("<BH", snapshot, at)
        at += 3 + length
        sections[tag] = snapshot[at - length : at]
    return sections


def pack_journal(events: bytearray) -> bytearray:
    """Each event is followed by its complement, so no blank or half-written pair is valid."""
    records = bytearray()
    for event in events:
        records.append(event)
        records.append(255 - event)
    return records


def count_records(journal: bytes) -> int:
    """How many two-byte records, whole or torn, come before the blank end of nvm."""
    return min((len(journal.rstrip(b"\xff")) + 1) // 2, len(journal) // 2)
