"""Whether a brain in a file will work on a board."""

import ast
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from rps_tools.bots import formats, reading, source
from rps_tools.common.errors import CommandError
from rps_tools.flash import compiler
from rps_tools.own_brains import board_python, board_types, real_run, slips, trial
from rps_tools.own_brains.trial import Findings
from rps_tools.sandbox import pool, watch

_Result = TypeVar("_Result")


def require_sound(path: Path) -> None:
    """Raises CommandError if it will not work. Warnings go to standard error."""
    findings = examine(path)
    for warning in findings.warnings:
        print(f"Warning about {path.name}: {warning}", file=sys.stderr)
    refuse_if_faulty(path, findings)


def refuse_if_faulty(path: Path, findings: Findings) -> None:
    if findings.faults:
        raise CommandError(
            "\n  ".join([f"{path.name} will not work on a board:", *findings.faults])
        )


def examine(path: Path) -> Findings:
    """This runs the file, in another process."""
    text, name = source.read(path), path.name
    findings = Findings(faults=[fault] if (fault := source.name_fault(name)) else [])
    try:
        tree = _read_through(text, name, findings)
        with pool.Pool(pool.Limits(watch.PATIENCE_S)):
            if not findings.faults:
                tried = _watched(partial(trial.run, text, name))
                findings.passed += tried.passed
                findings.warnings += tried.warnings
                findings.faults += tried.faults
                if tried.faults:
                    return findings
            moves = _look_for_what_a_board_lacks(text, name, findings)
        if not findings.faults:
            moves = "" if "random" in formats.imports(tree) else moves
            real_run.examine(text, name, moves, findings)
    except CommandError as error:
        findings.faults.append(str(error))
    return findings


def _watched(job: Callable[[], _Result]) -> _Result:
    return dict(watch.run({"": job}, 1))[""]


def _read_through(text: bytes, name: str, findings: Findings) -> ast.Module:
    tree = reading.parse(text, name)  # So that a bot in Python 2 is known for a bot.
    if (kind := source.format_of(tree, name)) is not source.Format.BRAIN:
        raise CommandError(
            f"it looks like {kind.value}, and those play only in `rps arena` and `rps tournament`. "
            "A brain starts with "
            "`from rps.brains import Brain` and has a subclass of Brain"
        )
    source.parse(text, name)
    try:
        compiler.compile_source(text, name)
        findings.passed.append("It compiles for a board.")
    except compiler.CompileError as error:
        findings.faults.append(f"{error}. CircuitPython's compiler knows less than this computer's")
    except compiler.NoCompilerError as error:
        findings.warnings.append(f"It was not compiled for a board, since {error}.")
    lacking = board_python.lacking(tree)
    findings.faults += [f"{name}, line {line}: {words}" for line, words in lacking]
    if not lacking:
        findings.passed.append("It imports only what CircuitPython has.")
    for slip in slips.find(tree):
        if slip.is_fault:
            findings.faults.append(f"{name}, line {slip.line}: {slip.words}")
        else:
            findings.warnings.append(f"On line {slip.line}, {slip.words}.")
    return tree


def _look_for_what_a_board_lacks(text: bytes, name: str, findings: Findings) -> str:
    """What shows only as it runs. Returns the moves that it made."""
    lacking, moves = _watched(partial(board_types.lacking, text, name))
    named = {line for line, _ in board_python.lacking(source.parse(text, name))}
    findings.faults += [f"{name}, line {n}: {words}" for n, words in lacking if n not in named]
    return moves
