"""This module runs all the checks that decide whether a user's brain will work on a board."""

import sys
from functools import partial
from pathlib import Path

from rps_tools.bots import formats, parsing
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import shown
from rps_tools.flash import compiler
from rps_tools.own_brains import (
    board_python,
    board_types,
    brain_file,
    micropython_run,
    mistakes,
    trial,
)
from rps_tools.own_brains.lint import LintProblem
from rps_tools.own_brains.trial import Findings
from rps_tools.sandbox.pool import Pool
from rps_tools.sandbox.supervised_job import usual_limits


def require_sound(path: Path) -> None:
    """Raises CommandError if it will not work. Warnings go to standard error."""
    findings = examine(path)
    for warning in findings.mistakes + findings.warnings:
        print(shown(f"Warning about {path.name}: {warning}"), file=sys.stderr)
    refuse_if_faulty(path, findings)


def refuse_if_faulty(path: Path, findings: Findings) -> None:
    if findings.faults:
        verdict = "cannot play yet" if findings.cannot_play else "will not work on a board"
        raise CommandError("\n  ".join([f"{path.name} {verdict}:", *findings.faults]))


@parsing.room_to_recurse()
def examine(path: Path) -> Findings:
    """This runs the file, in another process."""
    check = _Check(brain_file.read(path), path.name)
    try:
        with Pool(1, usual_limits()) as pool:
            check.run(pool)
    except CommandError as error:
        check.findings.faults.append(str(error))
    return check.findings


class _Check:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.findings = Findings(faults=[fault] if (fault := brain_file.name_fault(name)) else [])

    def run(self, pool: Pool) -> None:
        text, name, findings = self.text, self.name, self.findings
        tree = brain_file.require_brain(text, name)
        self._note_mistakes(mistakes.by_reading(text, name))
        self._compile()
        lacking = board_python.lacking(tree)
        self._note_lacks(lacking)
        if not lacking:
            findings.passed.append("It imports only what CircuitPython has.")
        tried = Findings() if findings.faults else pool.call(partial(trial.run, text, name))
        findings.mistakes += tried.mistakes
        findings.cannot_play |= tried.cannot_play
        findings.passed += tried.passed
        findings.warnings += tried.warnings
        findings.faults += tried.faults
        self._note_mistakes(mistakes.by_running(text, name, pool))
        findings.sound = [] if findings.mistakes else tried.sound
        lacked_in_play, moves = pool.call(partial(board_types.lacking, text, name))
        self._note_lacks([each for each in lacked_in_play if each[0] not in dict(lacking)])
        if not findings.faults:
            has_own_dice = "random" in formats.imports(tree)
            micropython_run.examine(text, name, "" if has_own_dice else moves, findings)

    def _compile(self) -> None:
        try:
            compiler.compile_source(self.text.encode(), self.name)
            self.findings.passed.append("It compiles for a board.")
        except compiler.CompileError as error:
            why = "CircuitPython's compiler knows less than this computer's"
            self.findings.faults.append(f"{error}. {why}")
        except compiler.NoCompilerError as error:
            self.findings.warnings.append(f"It was not compiled for a board, since {error}.")

    def _note_mistakes(self, problems: list[LintProblem]) -> None:
        for problem in problems:
            found = self.findings.faults if problem.is_fault else self.findings.mistakes
            found.append(problem.told(self.name))
            self.findings.cannot_play |= problem.is_fault

    def _note_lacks(self, lacks: list[tuple[int, str]]) -> None:
        self.findings.faults += [LintProblem(*lack).told(self.name) for lack in lacks]
