"""Decides whether nvm or the spare has the save that counts, and puts that one in nvm."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm

_SIZE = const(4096)  # As in save_format, which the usual power-on has no time to import.


def recover(nvm: "Nvm", generation: int, kept: bytes) -> "tuple[int, bytes]":
    """Given what the spare has, returns the same of nvm as it then is.

    A save that the machine did not write has generation 0. With no save, the image is empty.
    """
    image = bytes(nvm[0:_SIZE])
    generation, best = choose(image, generation, kept)
    if best and best != image:
        nvm[0:_SIZE] = bytearray(best)
    return generation, best


def choose(image: bytes, generation: int, kept: bytes) -> "tuple[int, bytes]":
    """The same, for an image of nvm, which it leaves alone."""
    if kept and image.startswith(kept):  # As usual, nvm only has more events.
        return generation, image
    from rps.save import reading, save_format

    kept = kept and kept + b"\xff" * (_SIZE - len(kept))
    try:
        snapshot = reading.find_snapshot(image)
    except reading.Unreadable as error:
        return (0, b"") if error.args[0] == save_format.NEWER else (generation, kept)
    own = save_format.generation_of(reading.unpack_snapshot(snapshot))
    # A backup has no generation, so the spare never undoes a restore.
    if kept.startswith(snapshot) or 0 < own < generation:
        return generation, kept
    return own if own > generation else 0, image
