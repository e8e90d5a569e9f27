"""What a class can expect of the first lesson: `python -m benchmarks.lesson FILE`.

Each recorded person's first rounds are replayed against a new classic brain, and judged as
`rps report` would. Classes are drawn from those people, and every draw has new dice.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from rps.brains import DEFAULT, create
from rps.game.records import USUAL_TARGET
from rps.rules import LOSS, WIN, outcome
from rps_tools.classroom import figures
from rps_tools.recordings import Recording, read

_REPLAYS = 20
_CLASSES = 2000
_SIZES = (6, 12, 20, 30)


def replay(person: Recording, matches: int, dice: Random) -> figures.Pupil:
    brain, answers = create(DEFAULT, dice.randrange), bytearray()
    results: Counter[int] = Counter()
    for move in person.player_moves:
        answers.append(brain.choose())
        brain.observe(move, answers[-1])
        results[outcome(move, answers[-1])] += 1
        if USUAL_TARGET in (results[WIN], results[LOSS]):
            matches -= 1
            results.clear()
        if not matches:
            break
    game = Recording(person.player, person.player_moves[: len(answers)], bytes(answers))
    return figures.pupil(person.player, [game], "the machine")


def measure(people: list[Recording], matches: int, dice: Random) -> str:
    replays = [[replay(person, matches, dice) for _ in range(_REPLAYS)] for person in people]
    pupils = [pupil for each in replays for pupil in each]
    rounds = sum(pupil.rounds for pupil in pupils) / len(pupils)
    unread = sum(pupil.group == "unread" for pupil in pupils) / len(pupils)
    lines = [f"{matches} each: {rounds:.0f} rounds, and {unread:.0%} of pupils give nothing away"]
    for size in _SIZES:
        beaten = 0
        for _ in range(_CLASSES):
            scores = [dice.choice(each).score for each in dice.choices(replays, k=size)]
            total = figures.Score(sum(s.won for s in scores), sum(s.lost for s in scores), 0)
            beaten += total.lead < 0 and not total.is_luck
        lines.append(f"  the machine beats luck in {beaten / _CLASSES:.0%} of classes of {size}")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="people's games, such as `rps convert` writes")
    recorded = read(parser.parse_args().file)
    print(f"{len(recorded)} people, in matches to {USUAL_TARGET}")
    for count in (1, 2, 3):
        print(measure(recorded, count, Random(count)))
