"""This package checks that no compiled file was cut short, before any of them is imported.

It stays source, since on such a file CircuitPython hangs and never shows its drive.
"""

import storage


def check() -> None:
    """Raises ImportError with the name of such a file.

    Every start runs this, so it only adds the sizes up. The installer's list begins with their sum.
    """
    try:
        with open("/lib/rps_installed.txt", "rb") as file:
            heading = file.read(512)
    except OSError:
        return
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
