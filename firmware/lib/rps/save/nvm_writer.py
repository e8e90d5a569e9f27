"""This module writes a save to nvm, and to the spare on the drive before nvm is erased."""

from binascii import crc32

from micropython import const

from rps import save_format
from rps.save_format import MAGIC, SIZE, History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from rps.save.spare import Spare

    class Nvm(Protocol):
        """This is the part of `microcontroller.nvm` that the save uses."""

        def __getitem__(self, __where: slice) -> bytearray: ...
        def __setitem__(self, __where: slice, __data: bytearray) -> None: ...


_PIECE = const(512)  # Bytes that are handled at once, so that a fragmented heap will do.


class NvmWriter:
    """A writer remembers how much of a history is in nvm, so that it can append the rest.

    `can_append` says that blank bytes can be written with no erase, as on RP2 chips. Every write
    is read back, and raises OSError or RuntimeError if it has failed.
    """

    def __init__(self, nvm: "Nvm", can_append: bool) -> None:
        self._nvm, self._can_append = nvm, can_append
        self.generation = 0  # Each new snapshot has the next, to tell which copy is the later.
        self.is_nvm_behind = False  # Did the last save go to the spare alone?
        # The history that is saved, its revision, how many of its events, and where the next goes.
        # This is None during a write, so that after a failure or Ctrl-C the next rewrites it all.
        self._saved: tuple[History, int, int, int] | None = None
        self._is_blank = False
        # The CRC-32 of nvm when it was last read or written whole, or 0 if that failed. The spare
        # notes it, so that a later start can tell whether nvm has been written since.
        self._nvm_crc = 0
        # The buffer is allocated at the start, since a well-used heap has no free block this big.
        self._image = bytearray(SIZE)

    def read(self) -> bytes:
        image = bytes(self._nvm[0:SIZE])
        self._is_blank = self._can_append and not image.strip(b"\xff")
        self._nvm_crc = crc32(image)
        return image

    def adopt(self, history: History) -> None:
        """Take the generation of a history just read. To save RAM, its sections become views of
        our buffer.
        """
        self.generation = save_format.generation_of(history.sections)
        save_format.pack_snapshot_into(self._image, history.sections, True)

    def mark_saved(self, history: History, events: int, end: int) -> None:
        """Note that the snapshot and so many events are saved, and that nvm is blank from `end`."""
        self._saved = history, history.revision, events, end

    def has_saved_snapshot(self, history: History) -> bool:
        return self._saved is not None and self._saved[:2] == (history, history.revision)

    def can_append(self, history: History) -> bool:
        """Are new events all that nvm lacks, and will they fit?"""
        if not (self._can_append and self._saved and self.has_saved_snapshot(history)):
            return False
        _, _, events, end = self._saved
        return end + 2 * (len(history.journal) - events) <= SIZE

    def append(self, history: History) -> None:
        """Add the new events, in a write each, so that a power cut can tear only the last."""
        assert self._saved
        _, _, events, end = self._saved
        for at in range(events, len(history.journal)):
            self._write_and_verify(end, save_format.pack_journal(history.journal[at : at + 1]))
            end += 2
            self.mark_saved(history, at + 1, end)

    def assign_generation(self, history: History, spare_generation: int) -> None:
        """Number a snapshot above every stored copy, if it is new or if the spare outranks it."""
        if spare_generation > self.generation or not self.has_saved_snapshot(history):
            highest = max(self.generation, spare_generation, save_format.OLD_GENERATIONS)
            self.generation = highest + 1
            history.sections[save_format.GENERATION] = self.generation.to_bytes(4, "little")

    def rewrite(
        self,
        history: History,
        spare: "Spare | None",
        skips_nvm: bool,
        before_erase: "Callable[[], None]",
    ) -> None:
        """Write the whole history, first to the spare if nvm has to be erased.

        With `skips_nvm`, nvm is left as it is if the spare could be written.
        """
        self._saved = None
        end = self._fill_image(history)
        if self._is_blank:
            self._write_and_verify(0, self._image[:end])
        else:
            before_erase()
            is_in_spare = spare and spare.write(self.generation, self._nvm_crc, self._image, end)
            if not (is_in_spare and skips_nvm):
                self.replace_nvm(self._image, bool(history.journal))
            self.is_nvm_behind = bool(is_in_spare and skips_nvm)
        self.mark_saved(history, len(history.journal), end)

    def replace_nvm(self, image: bytearray, has_journal: bool) -> None:
        """Erase nvm and write a whole image.

        No checksum covers the journal, so a cut could leave a save that looks whole and is not.
        Where the chip allows it, the magic number is therefore left blank until the rest is in.
        """
        crc, self._nvm_crc = crc32(image), 0
        is_magic_last = self._can_append and has_journal
        if is_magic_last:
            image[:4] = b"\xff" * 4
        self._write_and_verify(0, image)
        if is_magic_last:
            self._write_and_verify(0, bytearray(MAGIC))
        self._nvm_crc = crc

    def _fill_image(self, history: History) -> int:
        """Pack the history into the buffer, and return how many bytes it takes."""
        image = self._image
        start = save_format.snapshot_size(history.sections)
        end = start + 2 * len(history.journal)
        if end > SIZE:
            raise OSError(f"the save needs {end} bytes, and nvm has {SIZE}")
        for tag in list(
            history.sections
        ):  # A section may be a view of the buffer, so it moves out.
            history.sections[tag] = bytes(history.sections[tag])
        for at in range(0, SIZE, _PIECE):
            image[at : at + _PIECE] = b"\xff" * _PIECE
        save_format.pack_snapshot_into(image, history.sections, True)  # The sections move back in.
        image[start:end] = save_format.pack_journal(history.journal)
        return end

    def _write_and_verify(self, start: int, data: bytearray) -> None:
        self._saved, self._is_blank = None, False
        self._nvm[start : start + len(data)] = data
        for at in range(0, len(data), _PIECE):
            piece = data[at : at + _PIECE]
            if self._nvm[start + at : start + at + len(piece)] != piece:
                raise OSError("nvm did not keep what was written")
