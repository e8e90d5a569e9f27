"""This module works out what an installation has to do, without changing anything."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rps.start.settings import ERASED_FLASH
from rps_tools.common.builds import Build
from rps_tools.common.user_text import counted
from rps_tools.flash import boot_file, manifest, new_spare, payload, settings, shadowing, spare
from rps_tools.flash.file_listing import LIBRARY_FOLDER, FileListing, parents
from rps_tools.flash.new_spare import NewSpare
from rps_tools.flash.target import PARTIAL, Space, Target, companion

# A name in a FAT folder takes 32 bytes, and 32 more for every 13 letters.
_FOLDER_BYTES_PER_FILE = 96


@dataclass(frozen=True)
class Plan:
    """The steps are done in this order. Paths are spelled as on the board."""

    backups: list[str]
    new_spare: NewSpare | None  # Before any removal, which would leave holes behind the filler.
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
        return bool(self.new_spare or self.writes or self.removals or self.folder_removals)

    def totals(self, fate: str) -> str:
        files = "the spare and " * bool(self.new_spare) + counted(len(dict(self.writes)), "file")
        return f"{files} {fate}, {self.unchanged} identical"


def make(target: Target, files: dict[str, bytes], build: Build, fresh: bool) -> Plan:
    """`files` are those for the build. With `fresh`, they replace the user's edits too."""
    steps = _Planner(target, files, build, fresh).plan()
    is_whole = len(new_spare.sound_copies(target)) == len(spare.COPIES)
    return steps if is_whole else _with_new_spare(steps, target)


def _with_new_spare(steps: Plan, target: Target) -> Plan:
    free = steps.bytes_free + new_spare.bytes_left_over(target)
    missing = steps.bytes_needed + new_spare.BYTES_NEEDED - free
    if missing > 0:
        note = (
            "Warning: there is no room for a spare of the save, so a power cut could lose it. "
            f"Free {math.ceil(missing / 1024)} KB more on the drive, and run this again."
        )
        return replace(steps, notes=[*steps.notes, note])
    new = NewSpare.plan(target, free)
    notes = [f"The spare is damaged, so it is set aside as {new.set_aside_as} and made anew."]
    return replace(
        steps, new_spare=new, bytes_free=free, notes=steps.notes + notes * bool(new.damaged)
    )


class _Planner:
    def __init__(self, target: Target, files: dict[str, bytes], build: Build, fresh: bool) -> None:
        self._space = target.space()
        self._board = board = FileListing(target)
        self._files = files
        self._build = build
        self._wanted = dict(manifest.entries(files))
        self._our_files = {*self._wanted, settings.NAME, manifest.PATH}
        self._our_folders = {folder for path in self._wanted for folder in parents(path)}
        self._rivals = shadowing.rivals(self._wanted)
        self._old_manifest = board.read(manifest.PATH)
        self._installed = manifest.parse(self._old_manifest or b"")
        self._old_settings = board.read(settings.NAME) or b""
        self._new_settings = settings.updated(self._old_settings, build)
        self._boot_file = boot_file.name_among(board.sizes)
        self._old_boot = board.read(self._boot_file) or b""
        once_ours = {folder for path, _ in self._installed for folder in parents(path)}
        of_interest = self._rivals | self._our_files | self._our_folders | once_ours
        board.explore(of_interest - {LIBRARY_FOLDER})
        self._differing = {p for p in self._wanted if board.fingerprint(p) != self._wanted[p]}
        self._edits = sorted(filter(self._is_edit, self._differing))
        self._kept = [] if fresh else list(filter(self._fits_this_release, self._edits))
        self._fresh = fresh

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
            new_spare=None,
            removals=[board.spelling(path) for path in removals + companions],
            folder_removals=[board.spelling(folder) for folder in folder_removals],
            new_folders=[board.spelling(folder) for folder in new_folders],
            writes=[(board.spelling(path), content) for path, content in writes],
            unchanged=len(self._wanted.keys() - self._differing),
            bytes_needed=self._bytes_needed(removals + companions, len(new_folders), writes),
            bytes_free=self._space.free,
            notes=list(self._notes(additions, lost)),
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

    def _is_edit(self, path: str) -> bool:
        """The first part of our file is no edit, but a copy that was cut short."""
        return (
            payload.is_meant_for_editing(path)
            and not self._is_as_installed(path)
            and not self._files[path].startswith(self._board.read(path) or b"")
        )

    def _fits_this_release(self, edit: str) -> bool:
        """Whether it was made from the file that we would write."""
        if originals := {fingerprint for path, fingerprint in self._installed if path == edit}:
            return originals == {self._wanted[edit]}
        # With the list lost, the rest of the package shows whether it is this release.
        return set(filter(payload.is_in_package, self._differing)) <= set(self._edits)

    def _must_go(self, path: str) -> bool:
        return path == PARTIAL or self._is_stale(path) or self._is_in_the_way(path)

    def _is_stale(self, path: str) -> bool:
        """Even with no list, a module in our package can be told for an earlier release's."""
        modules = (".mpy",) if self._installed else (".mpy", ".py")
        is_our_module = payload.is_in_package(path) and path.endswith(modules) and "/." not in path
        return path not in self._our_files and (is_our_module or self._is_as_installed(path))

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
            if path.lower() in self._differing and path not in self._kept
        }
        claimed = set(filter(self._is_ours_to_list, self._wanted.items()))
        # Until the last file is in place the manifest lists old and new alike, so that the next
        # run can still tell which are ours if this one is cut short.
        during = manifest.dump(claimed | self._installed, self._build)
        after = manifest.dump(claimed, self._build)
        entry = changed.pop(payload.ENTRY, None)

        writes = [(manifest.PATH, during)] if during != self._old_manifest else []
        writes += changed.items()
        if self._new_settings != self._old_settings:
            writes.append((settings.NAME, self._new_settings))
        if (new_boot := boot_file.updated(self._old_boot, self._build)) != self._old_boot:
            writes.append((self._boot_file, new_boot))
        if after != during:
            writes.append((manifest.PATH, after))
        if entry is not None:
            writes.append((payload.ENTRY, entry))
        return writes

    def _is_ours_to_list(self, entry: manifest.Entry) -> bool:
        """What is listed may be replaced with no backup."""
        path = entry[0]
        if path == payload.BOARD_FILE and not self._build.is_shipped:
            # One that the user put there, or changed there, may be their only copy.
            return path in self._differing or self._is_as_installed(path)
        return not payload.is_own_brain(path)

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

    def _notes(self, additions: list[str], lost: list[str]) -> Iterator[str]:
        yield from self._notes_on_startup_files()
        yield from self._notes_on_edits()
        yield from self._notes_on_added_files(additions, lost)
        yield from self._notes_on_settings()

    def _notes_on_startup_files(self) -> Iterator[str]:
        board = self._board
        for path in sorted({"main.py", "main.txt"}.intersection(board.sizes)):
            yield f"Your {board.spelling(path)} stays on the board, but code.py runs instead of it."
        yield from boot_file.notes(board.spelling(self._boot_file), self._old_boot, self._build)

    def _notes_on_edits(self) -> Iterator[str]:
        for path in self._edits:
            if path in self._kept:
                yield f"Your edited {path} is kept. --fresh puts ours back."
            elif path in dict(self._installed):
                cause = "" if self._fresh else "This release has changed that file. "
                yield f"Your edited {path} moves to the backup. {cause}Ours goes in."

    def _notes_on_added_files(self, additions: list[str], lost: list[str]) -> Iterator[str]:
        board = self._board
        for path in lost:
            compiled = path.removesuffix(".py") + ".mpy"
            if compiled in self._wanted and compiled in board.sizes:
                yield (
                    f"Your {board.spelling(path)} would run instead of the compiled module, so it "
                    "moves to the backup. Copy it back only if it was made from this release."
                )
        for path in additions:
            yield f"Your {board.spelling(path)} stays on the board."

    def _notes_on_settings(self) -> Iterator[str]:
        if settings.MISNAMED in self._board.sizes:
            yield f"Warning: {settings.MISNAMED} is not read. {settings.MISNAMED_ADVICE}"
        if ERASED_FLASH in self._old_settings:
            yield f"Your {settings.NAME} is erased flash, as after a power cut. A new one goes in."
        for problem in settings.problems(self._new_settings, self._build.board_ids):
            yield f"Warning about {settings.NAME}: {problem.fact} {problem.advice}"


def _on_disk(size: int, space: Space) -> int:
    return -(-size // space.cluster) * space.cluster
