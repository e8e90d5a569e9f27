"""This module makes one UF2 file that holds CircuitPython and a drive with the machine on it."""

from pathlib import Path
from typing import NamedTuple

from rps_tools.common import outputs
from rps_tools.common.errors import CommandError
from rps_tools.flash import bootloader, fat, identity, manifest, rp2040, spare, uf2

# CircuitPython puts these on a new drive, so that computers keep no index and no trash there.
_KEEP_OUT = (".fseventsd/no_log", ".metadata_never_index", ".Trashes", ".Trash-1000")
_BLANK = b"\xff"


class CircuitPython(NamedTuple):
    program: bytes
    layout: rp2040.Layout
    identity: identity.Identity


def read_circuitpython(path: Path) -> CircuitPython:
    program = rp2040.flash_contents(uf2.read(path))
    if program is None:
        raise CommandError(
            f"{path} is not for an RP2040, and --one-file works only with that chip. For another "
            "board, use --zip"
        )
    version = bootloader.version_of(program, path)
    layout = rp2040.layout(program)
    found = identity.Identity(version, layout.board_id if layout else None)
    found.require_recent(str(path))
    if layout is None:
        raise CommandError(
            f"{path} does not say where its drive is, so the game cannot be put there. Get "
            f"CircuitPython from {identity.download_page(None)}, or use --zip"
        )
    if len(program) > layout.nvm.start:
        raise CommandError(
            f"{path} holds a drive or nvm as well as CircuitPython. Give --uf2 the plain file "
            f"from {identity.download_page(layout.board_id)}"
        )
    return CircuitPython(program, layout, found)


def join(circuitpython: CircuitPython, files: dict[str, bytes]) -> bytes:
    """The UF2 file. It has no block for nvm, so the bootloader leaves that as it is."""
    program, layout, _ = circuitpython
    try:
        drive = _volume(dict.fromkeys(_KEEP_OUT, b"") | files, layout.drive_bytes)
    except fat.TooFullError as error:
        raise CommandError(
            f"the files are {-(-error.args[0] // 1024)} KB too large for the drive of "
            f"{layout.board_id}. Leave out --source, or some of the brains"
        ) from None
    return uf2.dump(_blocks(0, program) + _blocks(layout.drive_start, drive))


def _volume(files: dict[str, bytes], size: int) -> bytes:
    try:
        return fat.volume(files, size, "CIRCUITPY")
    except fat.TooFullError:
        rest = {path: content for path, content in files.items() if path not in spare.FILES}
        drive = fat.volume(rest, size, "CIRCUITPY")
    print("Warning: there is no room for a spare of the save, so a power cut could lose it.")
    return drive


def _blocks(start: int, content: bytes) -> list[uf2.Block]:
    # The bootloader erases one sector for every 16 blocks, whatever their addresses, so each
    # sector must be filled out (erratum RP2040-E14).
    content += _BLANK * (-len(content) % rp2040.SECTOR_BYTES)
    address, page = rp2040.FLASH_ADDRESS + start, rp2040.PAGE_BYTES
    return [
        uf2.Block(address + offset, content[offset : offset + page], uf2.RP2040)
        for offset in range(0, len(content), page)
    ]


def _is_ours(path: Path) -> bool:
    """A UF2 of someone's whole board has the manifest too, but it has no gap for nvm."""
    try:
        blocks = uf2.read(path)
    except CommandError:
        return False
    image = rp2040.flash_contents(blocks) or b""
    has_gap = sum(len(block.data) for block in blocks) < len(image)
    return has_gap and manifest.HEADING.encode() in image


UF2 = outputs.Kind("a file from `rps flash --one-file`", _is_ours, (".uf2",))
