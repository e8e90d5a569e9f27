"""Decides whether nvm or the spare has the save that counts, and puts that one in nvm."""

from binascii import crc32

from micropython import const

from rps.save import reading, save_format
from rps.save.save_format import SIZE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm
    from rps.save.spare import Spare


def recover(nvm: "Nvm", spare: "Spare", can_append: bool) -> "tuple[int, bytes]":
    """Returns what `choose` does, once nvm holds that image."""
    image = bytes(nvm[0:SIZE])
    generation, best = choose(image, *spare.newest())
    if best and best != image:
        # An RP2 trusts its nvm without a look at the spare, and no checksum shows that a journal
        # is cut short. So there the magic number is written last.
        nvm[0:SIZE] = bytearray(b"\xff" * 4 + best[4:] if can_append else best)
        if can_append:
            nvm[0:4] = bytearray(best[:4])
    return generation, best


def choose(image: bytes, generation: int, replaces: int, kept: bytes) -> "tuple[int, bytes]":
    """Of an image of nvm and the spare's newest copy, the generation and image that count.

    The generation is 0 if the save needs a new one to outrank the spare. With no save that this
    release may touch, the image is empty.
    """
    copy = kept and kept + b"\xff" * (SIZE - len(kept))
    try:
        snapshot = reading.find_snapshot(image)
    except reading.Unreadable as error:
        return (0, b"") if error.args[0] == save_format.NEWER else (generation, copy)
    own = save_format.generation_of(save_format.unpack_snapshot(snapshot))
    has_lost_rounds = reading.unpack_journal(image[len(snapshot) :])[2]
    if copy.startswith(snapshot):  # Then the longer journal is the later.
        is_longer = len(image.rstrip(b"\xff")) > len(kept) and not has_lost_rounds
        image = image if is_longer or image.startswith(kept) else copy
    # If nvm has been written since the copy was, the copy is old, however high its generation.
    # A backup has no generation, so the spare never undoes a restore.
    elif 0 < own < generation and (replaces in (0, crc32(image)) or has_lost_rounds):
        own, image = generation, copy
    elif own <= generation:
        own = 0
    return own if own > save_format.OLD_GENERATIONS else 0, image
