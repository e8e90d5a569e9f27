"""This module calls every method of a brain. It also runs on a board, as its code.py."""

import sys
import time

from rps.brains import Brain

ROUNDS = 120
FILE = "own_brain.py"
DONE = "all moves made:"


def exercise(kind: "type[Brain]") -> str:
    """The brain's moves. The dice and the player are the same in every Python."""
    state = [1]

    def randrange(sides: int) -> int:
        state[0] = state[0] * 16807 % 2147483647
        return state[0] % sides

    def new() -> Brain:
        brain = kind(randrange)
        brain.randrange = randrange
        return brain

    brain, moves = new(), ""
    brain.start_match()
    for number in range(1, ROUNDS + 1):
        move = int(brain.choose())
        moves += str(move)
        brain.reason()
        brain.observe((randrange(3), 0, number % 3)[number // 30 % 3], move)
        if number % 25 == 0:
            brain.end_match(number % 50 == 0)
            brain.start_match()
            saved = brain.dump()
            if saved:
                new().load(bytes(saved))
    return moves


def _main() -> None:
    variables: dict[str, object] = {"__name__": "own_brain", "__file__": FILE}
    with open(FILE, "rb") as file:
        exec(compile(file.read(), FILE, "exec"), variables)
    for kind in list(variables.values()):
        if isinstance(kind, type) and issubclass(kind, Brain) and kind.__module__ == "own_brain":
            moves = exercise(kind)
            print("\n" + DONE, moves)


if __name__ == "__main__":
    if sys.implementation.name == "circuitpython":
        time.sleep(1)  # What a board prints before USB connects is lost.
    _main()
