"""This script runs on the board and measures the drive space that is in use by no file."""

import os

_IS_FOLDER = 0x4000
_BYTES_PER_NAME = 64  # What a name of up to 13 letters takes in its folder.


def leaked_bytes() -> int:
    cluster, _, clusters, free = os.statvfs("/")[:4]
    return (clusters - free - _clusters_in("", cluster)) * cluster


def _clusters_in(folder: str, cluster: int) -> int:
    total = 0
    try:
        names = os.listdir(folder or "/")
        total = len(names) * _BYTES_PER_NAME // cluster + 1
        for name in names:
            status = os.stat(folder + "/" + name)
            if not status[0] & _IS_FOLDER:
                total += (status[6] + cluster - 1) // cluster
            elif folder or name != "sd":  # That is where a memory card is mounted.
                total += _clusters_in(folder + "/" + name, cluster)
    except (OSError, ValueError):
        pass  # A power cut has wiped this folder, so what it held is leaked.
    return total
