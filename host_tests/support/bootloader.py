"""The RP2040's UF2 bootloader by its documented rules, and other people's readers of FAT."""

import struct
import subprocess

import pytest

from rps_tools.common.errors import CommandError
from rps_tools.emulator import programs
from support.computer import PICO, tree

FLASH_ADDRESS, PAGE, SECTOR = 0x10000000, 256, 4096
MB = 1 << 20


def circuitpython(board_id=PICO, drive=MB, version="10.2.1", marker=0x7188EBF2, table_end=0x208):
    """A program with a banner and binary info, which ends in the middle of a sector."""
    program = bytearray(0x1300)
    parts = {
        0x1D4: struct.pack("<3I", marker, FLASH_ADDRESS + 0x200, FLASH_ADDRESS + table_end),
        0x200: struct.pack("<2I", FLASH_ADDRESS + 0x300, FLASH_ADDRESS + 0x320),
        0x300: struct.pack("<H2s2I", 6, b"RP", 0x4275F0D3, FLASH_ADDRESS + 0x400),
        0x320: struct.pack("<H2s3I", 7, b"CP", 0, drive, 2 * MB - drive),
        0x400: f"BOARD={board_id}".encode(),
        0x500: f"Adafruit CircuitPython {version} on 2026-01-01".encode(),
    }
    for start, part in parts.items():
        program[start : start + len(part)] = part
    return bytes(program)


def dropped_on(flash, uf2_file):
    """The flash after the file has been dropped on RPI-RP2."""
    flash = bytearray(flash)
    blocks = list(struct.iter_unpack("<8I476sI", uf2_file))
    for place, (*magic, flags, address, size, number, total, family, data, end) in enumerate(
        blocks
    ):
        assert (*magic, end) == (0x0A324655, 0x9E5D5157, 0x0AB16F30)
        assert (flags, family, size, address % PAGE) == (0x2000, 0xE48BFF56, PAGE, 0)
        assert (number, total) == (place, len(blocks))  # Or it never restarts.
        start = address - FLASH_ADDRESS
        assert 0 <= start < len(flash)
        if number % (SECTOR // PAGE) == 0:  # It goes by the block's number: erratum RP2040-E14.
            sector = start - start % SECTOR
            flash[sector : sector + SECTOR] = b"\xff" * SECTOR
        # Writing can only clear bits.
        written = int.from_bytes(flash[start : start + PAGE]) & int.from_bytes(data[:PAGE])
        flash[start : start + PAGE] = written.to_bytes(PAGE)
    return bytes(flash)


def checked_files(drive, scratch):
    """The files that mtools finds on a drive, in which fsck.fat must find nothing to remark on."""
    try:
        fsck, _ = programs.find("mkfs.fat").replace("mkfs.fat", "fsck.fat"), programs.find("mcopy")
    except CommandError:
        pytest.skip("needs dosfstools and mtools")
    image, folder = scratch / "drive.img", scratch / "files"
    folder.mkdir(parents=True)
    image.write_bytes(drive)
    done = subprocess.run([fsck, "-n", image], capture_output=True, text=True)
    # Its version, and the totals.
    assert (done.returncode, len(done.stdout.splitlines()), done.stderr) == (0, 2, ""), done.stdout
    programs.run("mcopy", "-s", "-i", image, "::/", folder, MTOOLS_SKIP_CHECK="1", LC_ALL="C.UTF-8")
    return tree(folder)
