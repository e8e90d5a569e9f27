"""Stays source: on a .mpy that was cut short, CircuitPython hangs and never shows its drive."""

import storage


def check() -> None:
    """Raises ImportError with the name of such a file. It opens them only if their sum is wrong."""
    try:
        with open("/lib/rps_installed.txt", "rb") as file:
            heading = file.read(512)
    except OSError:
        heading = b""
    total, folders = 0, ["lib"]
    for folder in folders:
        for name, kind, _, size in storage.getmount("/").ilistdir(folder):  # type: ignore[misc]
            if folder != "lib" or name.encode() in heading:  # Other libraries are the user's.
                if kind == 0x4000:
                    folders.append(folder + "/" + name)
                elif ".mpy" in name and "._" not in name:
                    total += size
    if b" %d bytes" % total not in heading:
        from rps_intact.search import search

        search()
