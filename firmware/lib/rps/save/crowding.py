"""Makes room in a snapshot for the players who are resting. See docs/memory.md."""

from binascii import unhexlify

from micropython import const

from rps.brains import NAMES
from rps.game.game import Game
from rps.save import save_format as tags

_FREE_BYTES = const(1000)  # As promised in own_brains/files.py, which is slow to load.
_BIG = const(200)  # A smaller state is not worth squeezing or giving up.
_MOST_ROUNDS = const(520)


def _big_states(sections: "dict[int, bytes]", game: Game) -> "list[int]":
    """Those of built-in brains, with the one that is playing last."""
    found = [
        (number == game.player.brain, tags.STATE + number)
        for number, name in enumerate(game.keeper.names)
        if name in NAMES and len(sections.get(tags.STATE + number, b"")) > _BIG
    ]
    return [tag for _, tag in sorted(found)]


def squeeze(sections: "dict[int, bytes]", game: Game) -> None:
    """Each big state has two bytes and then its rounds, which go two to a byte. Nothing is lost."""
    for tag in _big_states(sections, game):
        squeezed = sections.get(tags.SQUEEZED, b"")
        if tag not in list(squeezed):
            sections[tag] = _squeezed(memoryview(sections[tag]))
            sections[tags.SQUEEZED] = squeezed + bytes((tag,))


def _squeezed(state: memoryview) -> bytes:
    digits = bytes(state[2:_MOST_ROUNDS])
    pairs = (len(digits) - len(digits.lstrip(bytes(range(10))))) // 2
    digits = digits[: 2 * pairs]
    for digit in range(10):
        digits = digits.replace(bytes((digit,)), bytes((48 + digit,)))
    start = bytes(state[:2]) + pairs.to_bytes(2, "little") + unhexlify(digits)
    return start + state[2 + 2 * pairs :]


def give_way(sections: "dict[int, bytes]", game: Game) -> bool:
    """Have a built-in brain keep only the last rounds, as it does when the player changes.

    False if none is left, or if it is people's own brains that take more than their share.
    """
    keeper, states = game.keeper, _big_states(sections, game)
    own = [number for number, name in enumerate(keeper.names) if name not in NAMES]
    if not states or sum(len(sections.get(tags.STATE + n, b"")) for n in own) > _FREE_BYTES:
        return False
    del sections[states[0]]
    number = states[0] - tags.STATE
    sections[tags.TO_RELEARN] = sections.get(tags.TO_RELEARN, b"") + bytes((number,))
    keeper.forget(number)
    keeper.to_relearn += bytes((number,))
    keeper.relearn(game.player)
    keeper.troubles.append(f"My save is full. {keeper.name(number)} keeps your last 100 rounds.")
    return True
