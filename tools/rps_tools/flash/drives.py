"""This module finds boards among the mounted drives, by a file they hold and not by their name."""

import contextlib
import os
from pathlib import Path

import psutil

from rps_tools.common import files

# Looking into one of these can take minutes when its server is away.
_NETWORK_TYPES = ("nfs", "cifs", "smb", "afp", "autofs", "webdav", "davfs", "fuse.sshfs")
_SLOW_WINDOWS_DRIVES = {"remote", "cdrom"}
_READ_ONLY = {"ro", "readonly"}

# A Chromebook's Linux has one mount for all that is shared with it, with each drive a folder here.
CHROMEBOOK = Path("/mnt/chromeos/removable")


def holding(name: str) -> list[Path]:
    """The drives that have a file of this name at their top."""
    # All of them: some releases of macOS mount FAT drives in a way that psutil takes for virtual.
    mounts = {
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if not partition.fstype.lower().startswith(_NETWORK_TYPES)
        and not _SLOW_WINDOWS_DRIVES.intersection(partition.opts.split(","))
    }
    with contextlib.suppress(OSError):
        mounts.update(CHROMEBOOK.iterdir())
    # Unlike Path.is_file, this does not raise for a drive that we may not look into.
    return sorted(mount for mount in mounts if os.path.isfile(mount / name))


def hint() -> str:
    """What else to try on this computer if no drive is found, as an opening sentence or nothing."""
    if not os.path.isdir(CHROMEBOOK.parent):
        return ""
    return 'On a Chromebook, right-click the drive in Files and choose "Share with Linux". '


def is_read_only(drive: Path) -> bool:
    # On Windows, os.access calls every folder writable.
    return not os.access(drive, os.W_OK) or any(
        Path(partition.mountpoint) == drive and _READ_ONLY.intersection(partition.opts.split(","))
        for partition in psutil.disk_partitions(all=True)
    )


def exclusive(drive: Path) -> contextlib.AbstractContextManager[None]:
    """One installation at a time on a drive. A serial port is locked as it is opened."""
    busy = f"another `rps flash` is at work on {drive}. Let it finish, and run this again"
    return files.locked(drive, busy)
