"""Stays source: on a .mpy that was cut short, CircuitPython hangs and never shows its drive."""

import storage


def check() -> None:
    """Raises ImportError with the name of such a file. It opens them only if their sum is wrong."""
    try:
        with open("/lib/rps_installed.txt", "rb") as file:
            heading = file.read(512)
    except OSError:
        heading = b""
    if f" {_total('lib', heading)} bytes".encode() not in heading:
        from rps_intact.search import search

        search()


def _total(folder: str, heading: "bytes | None" = None) -> int:
    total = 0
    for name, kind, _, size in storage.getmount("/").ilistdir(folder):  # type: ignore[misc]
        if heading is None or name.encode() in heading:  # Other libraries are the user's.
            if kind == 0x4000:
                total += _total(folder + "/" + name)
            elif name.endswith(".mpy") and not name.startswith("."):
                total += size
    return total
