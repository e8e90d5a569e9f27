"""The RP2040's UF2 bootloader by its documented rules, and other people's readers of FAT."""

import struct
import subprocess

import pytest

from rps_tools.common.errors import CommandError
from rps_tools.emulator import programs
from support.computer import tree

FLASH_ADDRESS, PAGE, SECTOR = 0x10000000, 256, 4096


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
