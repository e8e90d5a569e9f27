"""A spare that is ready to use, for an image of a whole drive. See rps.save.new_spare."""

from rps.save import new_spare, spare

_COPY = (bytes(spare.SEAL_AT) + new_spare.UNCLAIMED).ljust(spare.COPY_SIZE, b"\0")
_FOLDER = spare.FOLDER.lstrip("/")

# They must be stored in this order and in one piece, after every other file.
FILES = {_FOLDER + new_spare.FENCE: bytes(spare.SECTOR)} | {
    _FOLDER + copy + spare.FILE: _COPY for copy in spare.COPIES
}
