"""The bytes of a save: a checksummed snapshot, then a journal of events. See docs/memory.md."""

import os
import struct
from binascii import crc32, hexlify

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.player import Player

MAGIC = b"RPS\x81"
VERSION = 3
SIZE = 4096  # The smallest nvm of any supported chip.
HEADER = "<4sBH"  # Magic, version, length of the sections.
HEADER_SIZE = 7

# The tags of a snapshot's sections.
MATCH, HABITS, RECENT, BRAIN_NAMES, SETTINGS, PLAYERS = 0, 2, 3, 4, 5, 6
TOTALS, STATE, PRACTICE, UNLEARNED = 32, 64, 96, 128  # Each plus a brain's number.
EXTRAS, NAMES, SQUEEZED, TO_RELEARN, BARRED = 8, 9, 10, 11, 12
GENERATION, BACKLOG, LOG_PLACE = 13, 14, 15
RESTING = 16  # Plus a seat.
LATER = 160  # From here up, tags are left for later releases, as are the unused ones below 32.
MATCH_LAYOUT = "<5BH"
EXTRAS_LAYOUT = "<2HI3HB"
BACKLOG_LAYOUT = "<IHB"  # Then the codes.

BLANK, FOREIGN, DAMAGED, NEWER = "blank", "foreign", "damaged", "newer"

# Generations start above this one, and so above all that release 57a40c5 gave out. A spare that it
# wrote can then never pass for later than a save of today's.
OLD_GENERATIONS = 1 << 24
JOURNAL_FULL = 400  # Events. More would slow every start.

# The spare's files. Every start looks for them, and has no time to import spare.py for that.
SPARE_COPIES = ("/rps_spare/one/copy", "/rps_spare/two/copy")
COPY_SIZE = 33 * 1024


class History:
    """A snapshot's sections and the events since: all that it takes to rebuild a game.

    A new snapshot makes a new History, in one step that Ctrl-C cannot split. To spare RAM, a
    section may be a view of the NvmWriter's image.
    """

    def __init__(self, sections: "dict[int, bytes]", journal: bytearray, earlier: int = 0) -> None:
        self.sections, self.journal = sections, journal
        self.edition = earlier  # Goes up whenever the sections change.
        self._measure()

    def _measure(self) -> None:
        self.room = (SIZE - snapshot_size(self.sections)) // 2  # For events.

    def changes(self) -> int:
        """Goes up with everything that is worth saving."""
        return self.edition + len(self.journal)

    def section(self, tag: int) -> bytes:
        """Empty if there is none."""
        content = self.sections.get(tag, b"")
        if not content or tag not in list(self.sections.get(SQUEEZED, ())):
            return bytes(content)
        view = memoryview(content)  # Squeezed, as in crowding.py. A view spares big copies.
        end = 4 + view[2] + 256 * view[3]
        rounds = hexlify(view[4:end])
        for digit in range(10):
            rounds = rounds.replace(bytes((48 + digit,)), bytes((digit,)))
        return bytes(view[:2]) + rounds + view[end:]

    def resting_player(self, seat: int) -> "Player | None":
        if RESTING + seat not in self.sections:
            return None
        from rps.save import resting

        return resting.unpack(self.section(RESTING + seat))

    def brain_part(self, part: int, number: int) -> bytes:
        return self.section(brain_tag(part, number))

    def clear_brain_part(self, part: int, number: int) -> None:
        self.amend(brain_tag(part, number), b"")

    def name_brains(self, names: "list[str]") -> None:
        self.amend(BRAIN_NAMES, pack_names(names))

    def amend(self, tag: int, content: bytes) -> None:
        """A change that no event describes goes straight into the snapshot."""
        self.edition += 1
        self.sections[tag] = content
        self._measure()


def brain_tag(part: int, number: int) -> int:
    return (STATE, PRACTICE, UNLEARNED)[part] + number


def generation_of(sections: "dict[int, bytes]") -> int:
    return int.from_bytes(bytes(sections.get(GENERATION, b"")), "little")


def is_sound_copy(path: str) -> bool:
    """Can this file of the spare be written? If it had any other size, it might have to grow."""
    try:
        return os.stat(path)[6] == COPY_SIZE
    except OSError:
        return False


def is_cramped(events: int, room: int) -> bool:
    """Is a journal slow to replay, or has it taken half the room that the next sitting needs?"""
    return events >= min(JOURNAL_FULL, room // 2)


def pack_names(names: "list[str]") -> bytes:
    return "/".join(names).encode()  # No file has a slash in its name.


def snapshot_size(sections: "dict[int, bytes]") -> int:
    return HEADER_SIZE + 3 * len(sections) + sum(map(len, sections.values())) + 4


def pack_snapshot_into(image: bytearray, sections: "dict[int, bytes]", share: bool = False) -> None:
    """With `share`, each section becomes a view of its place in the image."""
    end, view = HEADER_SIZE, memoryview(image)
    for tag in sorted(sections):
        length = len(sections[tag])
        struct.pack_into("<BH", image, end, tag, length)
        end += 3 + length
        image[end - length : end] = sections[tag]
        if share:
            sections[tag] = view[end - length : end]  # type: ignore[assignment]
    struct.pack_into(HEADER, image, 0, MAGIC, VERSION, end - HEADER_SIZE)
    struct.pack_into("<I", image, end, crc32(view[:end]))


def snapshot_in(image: bytes) -> bytes:
    """The snapshot at the start of an image. Empty if its checksum fails."""
    end = HEADER_SIZE + int.from_bytes(image[HEADER_SIZE - 2 : HEADER_SIZE], "little")
    is_whole = image[end : end + 4] == struct.pack("<I", crc32(memoryview(image)[:end]))
    return image[: end + 4] if is_whole else b""


def unpack_snapshot(snapshot: bytes) -> "dict[int, bytes]":
    sections = {}
    at = HEADER_SIZE
    while at < len(snapshot) - 4:
        tag, length = struct.unpack_from("<BH", snapshot, at)
        at += 3 + length
        sections[tag] = snapshot[at - length : at]
    return sections


def pack_journal(events: bytearray) -> bytearray:
    """Each event and its complement: never blank, and no half-written pair passes for another."""
    records = bytearray()
    for event in events:
        records.append(event)
        records.append(255 - event)
    return records
