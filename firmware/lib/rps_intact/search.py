"""This module finds the compiled file that is shorter than the installer's list says."""

import os


def search() -> None:
    sizes: dict[str, int] = {}
    with open("/lib/rps_installed.txt", "rb") as file:
        for line in file:
            words = line.split()  # The CRC, the size and the path.
            if len(words) == 3 and words[1].isdigit() and words[2].endswith(b".mpy"):
                # During an upgrade, the list has both the old file and the new.
                path, listed = words[2].decode(), int(words[1].decode())
                sizes[path] = min(listed, sizes.get(path, listed))
    for path, listed in sizes.items():
        try:
            size = os.stat(path)[6]
        except OSError:
            continue  # Importing a missing file names it.
        # A library may have been updated to a smaller one, but a copy stops at a whole block.
        if size < listed and (path.startswith("lib/rps/") or size % 512 == 0):
            raise ImportError(f"{path} was cut short")
