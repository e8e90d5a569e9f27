"""Working out what an installation has to do, without changing anything."""

import re
from dataclasses import dataclass

from rps_tools.common.builds import Build
from rps_tools.flash import bluetooth, manifest, payload, settings, shadows
from rps_tools.flash.survey import LIBRARY_FOLDER, Survey, parents
from rps_tools.flash.target import PARTIAL, Fingerprint, Space, Target, companion

_OTHER_PROGRAMS = {
    "main.py": "stays on the board, but code.py runs instead of it",
    "main.txt": "stays on the board, but code.py runs instead of it",
    "boot.py": "stays on the board, and still runs before the game",
    "boot.txt": "stays on the board, and still runs before the game",
}
_BOOT_FILES = ("boot.py", "boot.txt")
_USES_NVM = re.compile(rb"(^|\r)[^#\r\n]*\bnvm\b", re.MULTILINE)
# A name in a FAT folder takes 32 bytes, and 32 more for every 13 letters.
_FOLDER_BYTES_PER_FILE = 96


@dataclass(frozen=True)
class Plan:
    """The steps are done in this order. Paths are spelled as on the board."""

    backups: list[str]
    removals: list[str]
    folder_removals: list[str]
    new_folders: list[str]
    writes: list[tuple[str, bytes]]
    unchanged: int
    bytes_needed: int
    bytes_free: int
    notes: list[str]

    @property
    def changes_anything(self) -> bool:
        return bool(self.writes or self.removals or self.folder_removals)


def make(target: Target, files: dict[str, bytes], build: Build | None = None) -> Plan:
    """`build` is the one that the files are for. It is noted on the board, for the next time."""
    return _Planner(target, files, build).plan()


class _Planner:
    def __init__(self, target: Target, files: dict[str, bytes], build: Build | None) -> None:
        self._space = target.space()
        self._board = board = Survey(target)
        self._files = files
        self._build = build
        self._turns_off_bluetooth = build is not None and bluetooth.must_be_off(build)
        # The one that CircuitPython runs.
        self._boot_file = next((p for p in _BOOT_FILES if p in board.sizes), _BOOT_FILES[0])
        self._wanted = {path.lower(): Fingerprint.of(content) for path, content in files.items()}
        self._our_files = {*self._wanted, settings.NAME, manifest.PATH}
        self._our_folders = {folder for path in self._wanted for folder in parents(path)}
        self._rivals = shadows.rivals(self._wanted)
        self._old_manifest = board.read(manifest.PATH)
        self._installed = manifest.parse(self._old_manifest or b"")
        self._old_settings = board.read(settings.NAME)
        once_ours = {folder for path, _ in self._installed for folder in parents(path)}
        of_interest = self._rivals | self._our_files | self._our_folders | once_ours
        board.explore(of_interest - {LIBRARY_FOLDER})

    def plan(self) -> Plan:
        board = self._board
        removals = [path for path in sorted(board.sizes) if self._must_go(path)]
        companions = self._companions(removals)
        folder_removals = self._folders_to_remove(removals + companions)
        writes = self._writes()
        written = [path.lower() for path, _ in writes]
        needed_folders = {folder for path, _ in writes for folder in parents(path)}
        new_folders = sorted(f for f in needed_folders if f.lower() not in board.folders)
        lost = [path for path in (*removals, *written) if self._is_users_work(path)]
        # Additions stay, but may depend on a file that is replaced, so they are copied with it.
        additions = [path for path in self._additions() if path not in removals]
        return Plan(
            backups=[board.spelling(path) for path in sorted(lost + additions * bool(writes))],
            removals=[board.spelling(path) for path in removals + companions],
            folder_removals=[board.spelling(folder) for folder in folder_removals],
            new_folders=[board.spelling(folder) for folder in new_folders],
            writes=[(board.spelling(path), content) for path, content in writes],
            unchanged=len(self._wanted.keys() - written),
            bytes_needed=self._bytes_needed(removals + companions, len(new_folders), writes),
            bytes_free=self._space.free,
            notes=self._notes(additions, lost),
        )

    def _is_in_the_way(self, path: str) -> bool:
        """Whether it, or a folder above it, has a name that ours needs or would lose to."""
        needed = self._our_folders if path in self._board.folders else self._our_files
        taken = self._rivals | self._our_files | self._our_folders
        if path in taken and path not in needed:
            return True
        return any(self._is_in_the_way(folder) for folder in parents(path)[-1:])

    def _is_as_installed(self, path: str) -> bool:
        known = {fingerprint for name, fingerprint in self._installed if name == path}
        return bool(known) and self._board.fingerprint(path) in known

    def _must_go(self, path: str) -> bool:
        stale = path not in self._our_files and self._is_as_installed(path)
        return stale or path == PARTIAL or self._is_in_the_way(path)

    def _is_users_work(self, path: str) -> bool:
        if not self._board.sizes.get(path) or path in (manifest.PATH, PARTIAL):
            return False
        return not self._is_as_installed(path)

    def _companions(self, removals: list[str]) -> list[str]:
        """What macOS has put beside our files and folders, and beside those that go."""
        files = {*self._wanted, manifest.PATH, PARTIAL, *removals}
        owners = {owner for path in files for owner in (path, *parents(path))}
        return sorted(set(map(companion, owners)).intersection(self._board.sizes) - set(removals))

    def _additions(self) -> list[str]:
        """The user's own files inside our packages, such as a brain that they wrote."""
        packages = self._our_folders - {LIBRARY_FOLDER, payload.OWN_BRAINS}
        return [
            path
            for path in sorted(self._board.sizes.keys() - self._our_files)
            if packages.intersection(parents(path)) and "/." not in path
        ]

    def _folders_to_remove(self, removals: list[str]) -> list[str]:
        """Those in the way and those that the removals leave empty, innermost first."""
        board = self._board
        emptied = {folder for path in removals for folder in parents(path)} - self._our_folders
        staying = (board.sizes.keys() - removals) | board.folders
        going = []
        for folder in sorted(board.folders, reverse=True):
            is_empty = not any(path.startswith(f"{folder}/") for path in staying)
            if self._is_in_the_way(folder) or (folder in emptied and is_empty):
                going.append(folder)
                staying.remove(folder)
        return going

    def _writes(self) -> list[tuple[str, bytes]]:
        changed = {
            path: content
            for path, content in self._files.items()
            if self._board.fingerprint(path.lower()) != self._wanted[path.lower()]
        }
        claimed = self._claimed({path.lower() for path in changed})
        # Until the last file is in place the manifest lists old and new alike, so that the next
        # run can still tell which are ours if this one is cut short.
        during = manifest.dump(claimed | self._installed, self._build)
        after = manifest.dump(claimed, self._build)
        new_settings = settings.updated(self._old_settings)
        entry = changed.pop(payload.ENTRY, None)

        writes = [(manifest.PATH, during)] if during != self._old_manifest else []
        writes += changed.items()
        if new_settings != self._old_settings:
            writes.append((settings.NAME, new_settings))
        if self._turns_off_bluetooth:
            old_boot = self._board.read(self._boot_file)
            if (new_boot := bluetooth.turned_off(old_boot)) != old_boot:
                writes.append((self._boot_file, new_boot))
        if after != during:
            writes.append((manifest.PATH, after))
        if entry is not None:
            writes.append((payload.ENTRY, entry))
        return writes

    def _claimed(self, changed: set[str]) -> set[manifest.Entry]:
        """All that we want there, but for the user's brains and what they had there already."""
        return {
            (path, fingerprint)
            for path, fingerprint in self._wanted.items()
            if not payload.is_own_brain(path) and (path in changed or self._is_as_installed(path))
        }

    def _bytes_needed(
        self, removals: list[str], new_folders: int, writes: list[tuple[str, bytes]]
    ) -> int:
        """The most that is in use at any moment, beyond what is in use now."""
        if not writes:
            return 0
        space, sizes = self._space, dict(self._board.sizes)
        new_names = sum(path.lower() not in sizes for path, _ in writes)
        used = new_folders * space.cluster + _on_disk(new_names * _FOLDER_BYTES_PER_FILE, space)
        used -= sum(_on_disk(sizes[path], space) for path in removals)
        peak = 0
        for path, content in writes:
            used += _on_disk(len(content), space)
            peak = max(peak, used)  # The old file goes only when the new one is whole.
            used -= _on_disk(sizes.get(path.lower(), 0), space)
            sizes[path.lower()] = len(content)
        return peak

    def _notes(self, additions: list[str], lost: list[str]) -> list[str]:
        board = self._board
        notes = [
            f"Your {board.spelling(path)} {fate}."
            for path, fate in _OTHER_PROGRAMS.items()
            if path in board.sizes and board.read(path) != bluetooth.LINES
        ]
        if self._turns_off_bluetooth:
            notes += bluetooth.notes(board.spelling(self._boot_file), board.read(self._boot_file))
        notes += [
            f"Warning: your {board.spelling(path)} uses nvm, where the machine keeps all that it "
            "learns. One byte written there can damage the save. Remove that part, or the file."
            for path in _BOOT_FILES
            if _USES_NVM.search(board.read(path) or b"")
        ]
        notes += [
            f"Your {board.spelling(path)} would run instead of the compiled module, so it moves "
            "to the backup. Copy it back only if it was made from this release."
            for path in lost
            if path.endswith(".py") and path.removesuffix(".py") + ".mpy" in self._wanted
        ]
        notes += [f"Your {board.spelling(path)} stays on the board." for path in additions]
        return notes + settings.warnings(self._old_settings or b"")


def _on_disk(size: int, space: Space) -> int:
    return -(-size // space.cluster) * space.cluster
