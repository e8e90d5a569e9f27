"""`rps check` says whether a user's own brain will work on a board."""

import argparse
from pathlib import Path

from rps_tools.common.user_text import printable
from rps_tools.own_brains import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.py", help="the brain, which will be run")


def run(args: argparse.Namespace) -> None:
    findings = check.examine(args.file)
    for line in findings.passed:
        print(f"ok       {printable(line)}")
    for line in findings.warnings:
        print(f"warning  {printable(line)}")
    for line in findings.notes:
        print(f"note     {printable(line)}")
    check.refuse_if_faulty(args.file, findings)
    print(f"{printable(args.file.name)} passes.")
