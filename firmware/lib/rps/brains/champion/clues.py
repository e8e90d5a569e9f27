"""A clue is something in the last few rounds that one of the champion's experts looks at."""

from rps.rules import unpack_round

# Rounds are kept packed, the oldest first.
MEMORY = 512
NO_ROUND = 9  # Fills the places before the first round.


def situations(rounds: bytearray) -> "dict[str, int]":
    # The present situation by each clue. A clue's name is shown on screen.
    # A round that has not been played passes for rock against rock.
    third, second, last = rounds[-3] % 9, rounds[-2] % 9, rounds[-1]
    (you3, me3), (you2, me2), (you1, me1) = map(unpack_round, (third, second, last))
    yours = 9 * you3 + 3 * you2 + you1
    mine = 9 * me3 + 3 * me2 + me1
    result, step = (you1 - me1) % 3, (you1 - you2) % 3
    reaction = (you2 - me2) % 3 * 9 + 3 * step + result  # Two results and the step between.
    your_sequel, my_sequel = unpack_round(_sequel(rounds))
    return {
        "your favourites": 0,
        "my own habits": 0,
        "the last result": result,
        "our last round": last,
        "our last 2 rounds": 9 * second + last,
        "your last 2 moves": yours % 9,
        "your last 3 moves": yours,
        "my last 2 moves": mine % 9,
        "my last 3 moves": mine,
        "how you switch": (you2 - you3) % 3 * 3 + step,
        "how you react": reaction,
        "how others play": reaction,
        # The move that followed then, or 3 for none.
        "your old rounds": your_sequel,
        "my old rounds": 3 if your_sequel == 3 else my_sequel,
    }


def _sequel(rounds: bytearray) -> int:
    # Finds the longest stretch of old rounds that is just like the latest ones, and the newest
    # of those. Returns the round that came after it.
    found, end = NO_ROUND, len(rounds) - 1
    for length in range(1, 9):  # Longer matches add nothing measurable.
        # A longer match cannot end later than a shorter one, so all this is one sweep.
        start = rounds.rfind(rounds[-length:], 0, end)
        if start < 0:
            break
        end = start + length
        found = rounds[end]
    return found
