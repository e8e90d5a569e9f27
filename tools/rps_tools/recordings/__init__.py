"""Recorded games, from files and folders of any kind that we know."""

from pathlib import Path

from rps_tools.recordings.contents import Recording
from rps_tools.recordings.gathering import Gathering, gather
from rps_tools.recordings.layout import Layout

__all__ = ["Gathering", "Layout", "Recording", "gather", "read"]


def read(path: Path | str) -> list[Recording]:
    """Only the games, without the notes on them."""
    return gather([Path(path)]).games
