"""This module runs the doctor's checks in order. One that fails does not stop the next."""

import contextlib
from collections.abc import Iterable, Iterator

from rps_tools.common import builds
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable
from rps_tools.doctor import buttons, display, extras, files, start, system, wiring
from rps_tools.doctor.board_scripts import BoardScripts
from rps_tools.doctor.drive import judge_space, judge_spare
from rps_tools.doctor.findings import FAULT, NOTE, REPORT_IT, Finding
from rps_tools.doctor.prompter import Prompter
from rps_tools.flash import boot_file, identity, new_spare, payload, settings
from rps_tools.flash.file_listing import FileListing
from rps_tools.flash.serial_target import SerialTarget
from rps_tools.link.nvm import BoardNvm
from rps_tools.link.repl import Repl

_LARGEST_FILE = 16_384  # Of a board file, boot.py or settings.toml. Real ones have 2 KB.


class CheckRunner:
    """`requested` is a build to test the wiring by, in place of the one that is installed."""

    def __init__(self, repl: Repl, prompter: Prompter, requested: Build | None) -> None:
        self.findings: list[Finding] = []
        self._repl, self._prompter, self._requested = repl, prompter, requested
        self._scripts = BoardScripts(repl)
        self._wiring: wiring.Wiring | None = None

    def run(self) -> None:
        try:
            self._run_checks()
        except CommandError as error:
            fact = "It stopped answering, so the checks are not complete."
            self._record([Finding(FAULT, "Board", fact, f"{error}.")])

    def _run_checks(self) -> None:
        board = SerialTarget(self._repl).identity()
        safe_mode = self._scripts.call("build.safe_mode")
        self._record(system.judge_board(board, safe_mode))
        if board.major < identity.OLDEST_MAJOR:
            return
        with self._checking("Save"):
            self._record([system.judge_save(BoardNvm(self._repl).read())])
        with self._checking("Files"):
            self._check_drive(board.board_id)
        may_import = files.are_safe_to_import(self.findings)
        parts = {"Display": display, "Buttons": buttons, "Extras": extras}
        if not may_import:
            del parts["Display"]
            fact = "It was not tried, since a damaged file could hang the board."
            self._record([Finding(NOTE, "Display", fact, "Mend the files first.")])
        if self._wiring:
            extras.hush(self._scripts, self._wiring)
            for topic, part in parts.items():
                with self._checking(topic):
                    self._record(part.check(self._scripts, self._wiring, self._prompter))
        if safe_mode == "NONE":
            self._check_start(may_import)

    def _check_drive(self, board_id: str | None) -> None:
        target = SerialTarget(self._repl)
        drive = FileListing(target)
        source = _read(drive, payload.BOARD_FILE).decode(errors="replace")
        known = _shipped_build(source)
        self._record(files.judge(drive, known or builds.load(builds.REFERENCE)))
        boot = boot_file.name_among(drive.sizes)
        self._record(system.judge_boot(boot, _read(drive, boot), _read(drive, identity.BOOT_OUT)))
        if payload.PACKAGE in drive.folders:
            self._record([judge_spare(new_spare.sound_copies(target))])
        self._record(judge_space(self._scripts.call("drive.leaked_bytes")))
        if settings.MISNAMED in drive.sizes:
            fact = f"{settings.MISNAMED} is not read."
            self._record([Finding(FAULT, "Settings", fact, settings.MISNAMED_ADVICE)])

        if self._requested:
            source = self._requested.source
            known = _shipped_build(source)
        if not source:
            advice = "To try the wiring all the same, run `rps doctor --board NAME`."
            fact = "There is no board file, so no pin was touched."
            self._record([Finding(NOTE, "Build", fact, advice)])
            return
        values = self._scripts.call("build.describe", source)
        pin_ids = self._scripts.call("build.pin_ids")
        name = known.name if known else "a board file of your own"
        finding = wiring.judge_build(name, values, board_id, pin_ids)
        self._record([finding])
        if finding.verdict != FAULT:
            drive.explore([payload.OWN_BRAINS])
            brains = [drive.spelling(path) for path in drive.sizes if payload.is_own_brain(path)]
            text = _read(drive, settings.NAME)
            self._wiring = wiring.read(board_id, source, values, pin_ids, text, brains)
            self._record(wiring.judge_settings(text, self._wiring))

    def _check_start(self, may_import: bool) -> None:
        self._scripts.start_afresh()
        # A start that hangs is not measured. The real one, which comes next, shows the hang.
        with contextlib.suppress(CommandError):
            if may_import and (figures := self._scripts.call("start.measure")):
                self._record([start.judge_figures(*figures)])
        console = self._repl.start_game()
        if self._wiring:
            # A pin can prove to be wrong only when it is tried.
            told, keys = self._wiring.complaints, self._wiring.keys
            for complaint in start.complaints(console):
                is_old = any(earlier.startswith(complaint) for earlier in told)
                if not is_old and settings.MISNAMED not in complaint:
                    self._record([wiring.judge_complaint(complaint, keys)])
        self._record(start.judge_console(console, self._repl.program_ended))

    @contextlib.contextmanager
    def _checking(self, topic: str) -> Iterator[None]:
        try:
            yield
        except CommandError as error:
            self._scripts.start_afresh()  # If it is the link that has failed, this raises.
            advice = f"{error}.\nRun the doctor again. If this stays, {REPORT_IT}."
            self._record([Finding(FAULT, topic, "The check could not be finished.", advice)])

    def _record(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.findings.append(finding)
            print(printable(finding.in_full()), flush=True)


def _read(drive: FileListing, path: str) -> bytes:
    if drive.sizes.get(path, 0) > _LARGEST_FILE:
        raise CommandError(f"{path} is over {_LARGEST_FILE} bytes long. Shorten it")
    return drive.read(path) or b""


def _shipped_build(source: str) -> Build | None:
    """By its title, so that one with a changed pin, or of another release, is still known."""
    first_line = source.partition("\n")[0]
    return next((b for b in builds.load_all() if f'"""{b.title}.' == first_line.strip()), None)
