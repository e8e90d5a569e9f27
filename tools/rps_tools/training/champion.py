"""Learn what the champion expects of a stranger."""

import argparse
from pathlib import Path

from benchmarks import ablation
from rps.brains.champion import values as shipped
from rps.brains.champion.experts import EXPERTS
from rps_tools.arena import holdout
from rps_tools.commands.options import positive
from rps_tools.recordings import read
from rps_tools.sandbox.workers import all_cores
from rps_tools.training.champion_fit import CROWD_SITUATIONS, Equations, Values, build, fit

__all__ = ["SHIPPED", "SOURCE", "Equations", "Values", "add_arguments", "build", "fit", "run"]

SOURCE = Path(shipped.__file__)
SHIPPED = Values(shipped.CROWD, shipped.FIRST_TRUST)

_TEMPLATE = '''"""What the champion expects of a stranger."""

# Written by `rps train champion`. The values that come with the project are learned from games
# recorded by Erik Brockbank and Edward Vul, Cognitive Psychology 151 (2024) 101654, CC0 1.0.

# People's next step in each situation, as x and y. Across: after a draw, a win and a loss.
CROWD = """{crowd}"""

# An arrow for each expert, in the order of EXPERTS.
FIRST_TRUST = """{first_trust}"""
'''


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="recorded games")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--write", action="store_true", help="replace the values that are shipped")
    action.add_argument(
        "--ablate", action="store_true", help="measure the brain without each of its parts in turn"
    )
    parser.add_argument(
        "--games",
        type=positive,
        default=10,
        metavar="N",
        help="for --ablate: against each program (default: 10)",
    )
    parser.add_argument(
        "--jobs",
        type=positive,
        default=all_cores(),
        metavar="N",
        help="for --ablate: processes (default: one for each core)",
    )


def run(args: argparse.Namespace) -> None:
    recordings = [recording for path in args.files for recording in read(path)]
    if args.ablate:
        ablation.run(recordings, args.games, args.jobs)
        return
    values = fit(recordings)
    print(
        f"{len(recordings)} games give {CROWD_SITUATIONS} arrows for the crowd "
        f"and the first trust in {len(EXPERTS)} experts."
    )
    if args.write:
        holdout.remember(recordings)
        SOURCE.write_text(_TEMPLATE.format(**values._asdict()), encoding="ascii", newline="\n")
        print(f"Wrote {SOURCE}. `rps flash` takes it to a board.")
    elif values == SHIPPED:
        print("They are the same as the shipped values.")
    else:
        print("They differ from the shipped values; --write replaces those.")
