"""`rps check` finds mistakes in a user's own brain, and says whether a board can run it."""

import argparse
from pathlib import Path

from rps_tools.common.user_text import counted, printable
from rps_tools.own_brains import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.py", help="the brain, which will be run")


def run(args: argparse.Namespace) -> None:
    findings = check.examine(args.file)
    _print("mistake", findings.mistakes)
    check.refuse_if_faulty(args.file, findings)
    _print("ok", findings.sound)
    phrases = [sentence.removeprefix("It ").removesuffix(".") for sentence in findings.passed]
    _print("board", [f"It {'; '.join(phrases)}."])
    _print("warning", findings.warnings)
    _print("note", findings.notes)
    mistakes = counted(len(findings.mistakes), "mistake")
    verdict = f"runs, but has {mistakes}" if findings.mistakes else "passes"
    print(f"{printable(args.file.name)} {verdict}.")


def _print(kind: str, lines: list[str]) -> None:
    for line in lines:
        print(f"{kind:9}{printable(line)}")
