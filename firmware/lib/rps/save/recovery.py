"""At a start, this decides whether nvm or the spare has the save that counts.

The spare is a pair of files on the drive, which hold a copy of the save while nvm is erased. Each
snapshot is numbered with a generation, and a later snapshot has a higher one. Each copy in the
spare also notes the CRC-32 that nvm had when that copy was written.
"""

from binascii import crc32

from micropython import const

from rps import save_format
from rps.save import reading
from rps.save_format import SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm
    from rps.save.spare import Spare


def recover(nvm: "Nvm", spare: "Spare", can_append: bool) -> "tuple[int, bytes]":
    """Put the save that counts in nvm, and return what `choose` does.

    `can_append` says whether the chip can write blank bytes of nvm with no erase.
    """
    image = bytes(nvm[0:SIZE])
    generation, best = choose(image, *spare.newest())
    if best and best != image:
        from rps.save.nvm_writer import NvmWriter

        NvmWriter(nvm, can_append).replace_nvm(bytearray(best), True)
    return generation, best


def choose(image: bytes, copy_generation: int, nvm_crc: int, copy: bytes) -> "tuple[int, bytes]":
    """Of an image of nvm and the spare's newest copy, return the generation and image that count.

    The generation is 0 if the save must be given a new one to outrank the spare. The image is
    empty if there is no save, or if it is a later release's and must not be touched.
    """
    padded_copy = copy and copy + b"\xff" * (SIZE - len(copy))
    try:
        snapshot = reading.find_snapshot(image)
    except reading.Unreadable as error:
        return (0, b"") if error.args[0] == save_format.NEWER else (copy_generation, padded_copy)
    generation = save_format.generation_of(save_format.unpack_snapshot(snapshot))
    is_damaged = reading.unpack_journal(image[len(snapshot) :])[2]
    # If nvm has been written since the copy was, the copy is old, however high its generation.
    # Damage to nvm also changes its CRC, and release 57a40c5 noted none. Then the copy counts.
    is_nvm_untouched = nvm_crc == crc32(image) or is_damaged or not nvm_crc
    if padded_copy.startswith(snapshot):  # With the same snapshot, the longer journal is the later.
        is_longer = len(image.rstrip(b"\xff")) > len(copy) and not is_damaged
        image = image if is_longer or image.startswith(copy) else padded_copy
    # A backup that `rps restore` has just put in nvm has generation 0, and must not be undone.
    elif 0 < generation < copy_generation and is_nvm_untouched:
        generation, image = copy_generation, padded_copy
    elif generation <= copy_generation:
        generation = 0
    # A save that release 57a40c5 numbered needs a new generation too. Otherwise one of that
    # release's copies, which have no CRC to show their age, could be put back and outrank it.
    return generation if generation > save_format.OLD_GENERATIONS else 0, image
