"""This package reads recorded games from files and folders, in any format that we know."""

from pathlib import Path

from rps_tools.recordings.layout import Layout
from rps_tools.recordings.loader import LoadedGames, load
from rps_tools.recordings.model import Recording

__all__ = ["Layout", "LoadedGames", "Recording", "load", "read"]


def read(path: Path | str) -> list[Recording]:
    """Only the games, without the notes on them."""
    return load([Path(path)]).games
