"""This module shrinks the big brains' states, when named players have made a snapshot too full."""

from binascii import unhexlify

from micropython import const

from rps import save_format as tags
from rps.brains import LARGEST_DUMP, NAMES
from rps.game.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save_format import Sections

_BIG = const(200)  # Bytes. A smaller state is not worth compressing or dropping.
_ROUNDS_END = const(520)  # No built-in brain's list of rounds goes further into its state.


def compress_states(sections: "Sections", game: Game) -> None:
    """Compress each big state that is not compressed yet. Nothing is lost."""
    for tag in _big_states(sections, game):
        compressed = bytes(sections.get(tags.COMPRESSED, b""))
        if tag not in list(compressed):
            sections[tag] = _compress(memoryview(sections[tag]))
            sections[tags.COMPRESSED] = compressed + bytes((tag,))


def drop_one_state(sections: "Sections", game: Game) -> bool:
    """Drop a built-in brain's state. That brain will relearn the player's recent rounds.

    Returns False if none is left, or if users' own brains take more than their share of the room.
    """
    brains, states = game.brains, _big_states(sections, game)
    own = [number for number, name in enumerate(brains.names) if name not in NAMES]
    if not states or sum(len(sections.get(tags.STATE + n, b"")) for n in own) > LARGEST_DUMP:
        return False
    del sections[states[0]]
    number = states[0] - tags.STATE
    sections[tags.TO_RELEARN] = bytes(sections.get(tags.TO_RELEARN, b"")) + bytes((number,))
    brains.forget(number)
    brains.to_relearn += bytes((number,))
    brains.relearn(game.player)
    brains.warnings.append(f"My save is full. {brains.name(number)} keeps your last 100 rounds.")
    return True


def _big_states(sections: "Sections", game: Game) -> "list[int]":
    """The tags of the built-in brains' big states, with that of the playing brain last."""
    found = [
        (number == game.player.brain, tags.STATE + number)
        for number, name in enumerate(game.brains.names)
        if name in NAMES and len(sections.get(tags.STATE + number, b"")) > _BIG
    ]
    return [tag for _, tag in sorted(found)]


def _compress(state: memoryview) -> bytes:
    """A big state has two bytes and then its rounds. Each round is below 10, so two fit a byte.

    The result has the first two bytes, the count of pairs, the pairs, and the rest as it was.
    """
    digits = bytes(state[2:_ROUNDS_END])
    pairs = (len(digits) - len(digits.lstrip(bytes(range(10))))) // 2
    digits = digits[: 2 * pairs]
    for digit in range(10):  # As text, the digits can be paired by `unhexlify`, which is quick.
        digits = digits.replace(bytes((digit,)), bytes((48 + digit,)))
    start = bytes(state[:2]) + pairs.to_bytes(2, "little") + unhexlify(digits)
    return start + state[2 + 2 * pairs :]
