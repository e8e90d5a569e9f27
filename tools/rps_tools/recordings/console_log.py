"""This module reads games from a saved log of the machine's console output."""

import re
from collections.abc import Iterator

from rps.rules import LETTERS, OUTCOME_NAMES, outcome
from rps_tools.recordings.model import BadLine, ParsedFile, Recording, left_out, lines, quoted

# Cursor and colour codes, and the window title that CircuitPython keeps setting.
_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?")
# Terminals lose line ends and add times, so nothing need stand between a value and the next key.
_KEYS = "round|player|machine|result|ready brain"
_PAIR = re.compile(rf"({_KEYS})=((?:(?!(?:{_KEYS})=)[a-z])*)")
_MOVES = {letter.lower(): move for move, letter in enumerate(LETTERS)}
_BRAIN = "an unnamed brain"  # The lines of the rounds do not say which.
_NEW_PLAYER = ("new", "ne", "n")  # However it was cut, it can be nothing else.


def has_a_move(text: str) -> bool:
    """Then a line above that looks like a table's header is only part of the noise."""
    return bool(re.search(rf"machine=[{LETTERS}]", text, re.IGNORECASE))


def read(text: str) -> ParsedFile | None:
    games: list[bytearray] = [bytearray()]  # The two sides' moves in turn.
    cut = []
    for number, line in lines(text):
        for pairs in _messages(line):
            if pairs.get("player") in _NEW_PLAYER:
                games.append(bytearray())
            elif len(pairs) > 1 or "round" in pairs:
                if moves := _round(pairs, number):
                    games[-1].extend(moves)
                else:
                    cut.append(number)
    recordings = [
        Recording(f"player {number}", bytes(moves[::2]), bytes(moves[1::2]))
        for number, moves in enumerate(filter(None, games), 1)
    ]
    if cut and not recordings:
        raise BadLine(cut[0], "a round needs machine= and player=, and none here is whole")
    notes = left_out("round", "cut short", cut)
    return ParsedFile.of(recordings, notes, _BRAIN) if recordings else None


def _messages(line: str) -> Iterator[dict[str, str]]:
    """What the machine printed as lines, of which a terminal may have joined several."""
    pairs: dict[str, str] = {}
    for key, value in _PAIR.findall(_ESCAPE.sub("", line).lower()):
        alone = key == "ready brain" or (key == "player" and value in _NEW_PLAYER)
        if alone or key == "round" or key in pairs:
            yield pairs
            pairs = {}
        if alone:
            yield {key: value}
        else:
            pairs[key] = value
    yield pairs


def _round(pairs: dict[str, str], number: int) -> tuple[int, int] | None:
    """The two moves, or None if the line was cut short."""
    for side in "player", "machine":
        if not pairs.get(side):
            return None
        if pairs[side] not in _MOVES:
            raise BadLine(number, f"a round needs {side}=R, P or S; mend or delete the line")
    moves = _MOVES[pairs["player"]], _MOVES[pairs["machine"]]
    result = OUTCOME_NAMES[outcome(*moves)]
    logged = pairs.get("result", result)
    if logged.startswith(result):
        return moves
    if result.startswith(logged):
        return None
    raise BadLine(number, f"these moves give result={result}, not {quoted(logged)}")
