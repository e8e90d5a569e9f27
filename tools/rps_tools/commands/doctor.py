"""`rps doctor` finds out why a board does not work."""

import argparse

from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable
from rps_tools.doctor import findings
from rps_tools.doctor.check_runner import CheckRunner
from rps_tools.doctor.prompter import Prompter
from rps_tools.flash import bootloader, drives, identity
from rps_tools.link import ports, repl


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help="the board's serial port; by default, found by USB id")
    parser.add_argument(
        "--board",
        metavar="NAME",
        help="test the wiring by this build or board file; by default, by the one installed",
    )
    parser.add_argument(
        "--unattended", action="store_true", help="ask no questions, and wait for no button"
    )


def run(args: argparse.Namespace) -> None:
    requested = None if args.board is None else builds.load(args.board)
    port = ports.choose(_why_no_port()) if args.port is None else args.port
    with repl.connect(port) as link:
        print("Examining the board. This changes none of its files, and Ctrl-C is safe.\n")
        runner = CheckRunner(link, Prompter(not args.unattended), requested)
        runner.run()
    print("\nFor a bug report, copy this. It holds nothing personal.\n")
    print(printable(findings.report(runner.findings)))
    faults = sum(finding.verdict == findings.FAULT for finding in runner.findings)
    if faults:
        count = "1 fault" if faults == 1 else f"{faults} faults"
        raise CommandError(f"found {count}. Mend the first, and run the doctor again")


def _why_no_port() -> str:
    looked = (
        "I looked for a serial port with the USB id of a board that `rps boards` lists, and for "
        "a board's drive."
    )
    if drives.holding(bootloader.INFO_FILE):
        cause = (
            "I found a bootloader's drive. That board has no CircuitPython, or BOOTSEL was held "
            "as it was plugged in. Plug it in again or press reset, or run `rps flash`, which says "
            "what it needs"
        )
    elif drives.holding(identity.BOOT_OUT):
        cause = (
            "I found CircuitPython's drive, so the cable is good. Name its port with --port. If "
            "it has none, its boot.py may turn the console off, or Windows may need a driver"
        )
    else:
        cause = (
            "Besides the cable, the usual causes are a board that runs something other than "
            "CircuitPython, a hub with too little power, and a short circuit: unplug at once if "
            "the board is hot, and try it with no wires attached"
        )
    return f"\n{looked}\n{cause}."
