"""How a history gets into nvm, and into the spare before nvm is erased."""

from binascii import crc32

from micropython import const

from rps.save import save_format
from rps.save.save_format import SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from rps.save.save_format import History
    from rps.save.spare import Spare

    class Nvm(Protocol):
        def __getitem__(self, __where: slice) -> bytearray: ...
        def __setitem__(self, __where: slice, __data: bytearray) -> None: ...


_PIECE = const(512)  # Bytes padded or read back at once, so that any gap in the heap will do.


class NvmWriter:
    """`can_append` says that blank bytes take a write with no erase, as on RP2 chips.

    `gap` is the bytes of heap, in one piece, that the chip needs for each access.
    """

    def __init__(self, nvm: "Nvm", can_append: bool, gap: int = 0) -> None:
        self._nvm, self._can_append, self._gap = nvm, can_append, gap
        self.generation = 0  # Each new snapshot has the next, to tell which copy is the later.
        # The history that is saved, its edition, how many of its events, and where the next goes.
        # It is None during a write, so that after a failure or Ctrl-C the next starts afresh.
        self._holds: tuple[History, int, int, int] | None = None
        self.is_nvm_behind = False  # The last save went to the spare alone.
        self._is_blank = False
        self._checksum = 0  # Of nvm, when it was last read or written whole. 0 if that failed.
        self._reserve: bytearray | None = None
        # Taken now, since a well-used heap has plenty free but no gap this big.
        self._image = bytearray(SIZE)

    def read(self) -> bytes:
        image = bytes(self._nvm[0:SIZE])  # Once: an ESP32 loads all of its nvm for every access.
        self._is_blank = self._can_append and not image.strip(b"\xff")
        self._checksum = crc32(image)
        self._hold_gap()
        return image

    def take_in(self, history: "History") -> None:
        """Have the image hold its sections, which then take no RAM of their own."""
        self.generation = save_format.generation_of(history.sections)
        save_format.pack_snapshot_into(self._image, history.sections, True)

    def holds(self, history: "History", events: int, end: int) -> None:
        """Note that so many of its events are saved, and that nvm is blank from `end`."""
        self._holds = history, history.edition, events, end

    def holds_snapshot(self, history: "History") -> bool:
        return self._holds is not None and self._holds[:2] == (history, history.edition)

    def can_extend(self, history: "History") -> bool:
        if not (self._can_append and self._holds and self.holds_snapshot(history)):
            return False
        _, _, events, end = self._holds
        return end + 2 * (len(history.journal) - events) <= SIZE

    def extend(self, history: "History") -> None:
        """Add its new events, with no erase. Raises OSError or RuntimeError if it fails."""
        assert self._holds
        _, _, events, end = self._holds
        for at in range(events, len(history.journal)):  # One a write: a cut tears only the last.
            self._put(end, save_format.pack_journal(history.journal[at : at + 1]))
            end += 2
            self.holds(history, at + 1, end)

    def number(self, history: "History", spare: "Spare | None") -> None:
        """Give it a generation above any that is stored, if it is new or the spare outranks it."""
        stored = spare.newest_header()[0] if spare else 0
        if stored > self.generation or not self.holds_snapshot(history):
            self.generation = max(self.generation, stored, save_format.OLD_GENERATIONS) + 1
            history.sections[save_format.GENERATION] = self.generation.to_bytes(4, "little")

    def rewrite(
        self,
        history: "History",
        spare: "Spare | None",
        skips_nvm: bool,
        before_erase: "Callable[[], None]",
    ) -> None:
        """Write all of it, first to the spare. Raises as `extend` does.

        With `skips_nvm`, nvm is left as it is if the spare could be written.
        """
        self._holds = None
        end = self._fill_image(history)
        if self._is_blank:
            self._put(0, self._image[:end])
        else:
            before_erase()
            is_kept = spare and spare.keep(self.generation, self._checksum, self._image, end)
            if not (is_kept and skips_nvm):
                self._replace_nvm(magic_last=self._can_append and bool(history.journal))
            self.is_nvm_behind = bool(is_kept and skips_nvm)
        self.holds(history, len(history.journal), end)

    def _replace_nvm(self, magic_last: bool) -> None:
        """No checksum shows that a journal is cut short, but a missing magic number does."""
        checksum, self._checksum = crc32(self._image), 0
        if magic_last:
            self._image[:4] = b"\xff" * 4
        self._put(0, self._image)
        if magic_last:
            self._put(0, bytearray(save_format.MAGIC))
        self._checksum = checksum

    def _fill_image(self, history: "History") -> int:
        image = self._image
        start = save_format.snapshot_size(history.sections)
        end = start + 2 * len(history.journal)
        if end > SIZE:
            raise OSError(f"the save needs {end} bytes, and nvm has {SIZE}")
        for tag in list(history.sections):  # Out of the image, which is about to change.
            history.sections[tag] = bytes(history.sections[tag])
        for at in range(0, SIZE, _PIECE):
            image[at : at + _PIECE] = b"\xff" * _PIECE
        save_format.pack_snapshot_into(image, history.sections, True)
        image[start:end] = save_format.pack_journal(history.journal)
        return end

    def _put(self, start: int, data: bytearray) -> None:
        self._holds, self._is_blank = None, False
        self._reserve = None
        try:
            try:
                self._nvm[start : start + len(data)] = data
            except MemoryError:
                raise OSError("there is no RAM to write nvm") from None
            try:
                for at in range(0, len(data), _PIECE):
                    piece = data[at : at + _PIECE]
                    if self._nvm[start + at : start + at + len(piece)] != piece:
                        raise OSError("nvm did not keep what was written")
            except MemoryError:
                pass  # The write is done. An ESP32 needs its big gap for each read as well.
        finally:
            self._hold_gap()

    def _hold_gap(self) -> None:
        try:
            self._reserve = bytearray(self._gap)
        except MemoryError:
            pass  # The next write tries again.
