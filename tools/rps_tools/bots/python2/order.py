"""This module reproduces how Python 2 ordered values of any types, and dict and set keys.

Bots lean on both: `None` is less than any score, and `max(counts, key=counts.get)` gives a tie to
the first key.
"""

from collections import Counter, defaultdict
from functools import cmp_to_key, lru_cache
from numbers import Real
from typing import Any

_LARGEST_ORDERED = 100  # Keys. Working out the order of more would slow every round.
_HASHED = (dict, defaultdict, Counter, set, frozenset)
_WORD = 2**64


def cmp(left: Any, right: Any) -> int:
    if hasattr(left, "__cmp__"):
        return int(left.__cmp__(right))
    try:
        return int(left > right) - int(left < right)
    except TypeError:
        if _rank(left) != _rank(right):
            return cmp(_rank(left), _rank(right))
    if isinstance(left, dict):
        sizes = cmp(len(left), len(right))
        return sizes or cmp(sorted(left.items(), key=Ordered), sorted(right.items(), key=Ordered))
    if isinstance(left, list | tuple):
        return next(filter(None, map(cmp, left, right)), 0) or cmp(len(left), len(right))
    return 0  # Python 2 went by their addresses, which no bot can have relied on.


def _rank(value: object) -> tuple[bool, str]:
    """None comes first, then numbers, then the rest by the names of their types."""
    return value is not None, "" if isinstance(value, Real) else type(value).__name__


Ordered = cmp_to_key(cmp)


def in_order(items: Any) -> Any:
    """The keys of a small dict or set as 64-bit Python 2.7 gave them. Anything else as it is."""
    if type(items) not in _HASHED or len(items) > _LARGEST_ORDERED:
        return items
    keys = tuple(items)
    try:
        return [keys[place] for place in _places(keys)]
    except TypeError:  # A key whose hash was its address.
        return items


@lru_cache(maxsize=4096)
def _places(keys: tuple[Any, ...]) -> list[int]:
    """By filling the same hash table. Keys that collide can differ if others were deleted."""
    hashes = list(map(_hash, keys))
    table: dict[int, int] = {}
    size = 8

    def insert(place: int) -> None:
        slot = unused_bits = hashes[place]
        while slot % size in table:
            slot, unused_bits = 5 * slot + unused_bits + 1, unused_bits >> 5
        table[slot % size] = place

    for place in range(len(keys)):
        insert(place)
        if 3 * len(table) >= 2 * size:
            old = [table.pop(slot) for slot in sorted(table)]
            size = 1 << (4 * len(old)).bit_length()
            for each in old:
                insert(each)
    return [table[slot] for slot in sorted(table)]


def _hash(key: object) -> int:
    if isinstance(key, str):
        value = ord(key[0]) << 7 if key else 0
        for letter in key:
            value = (value * 1000003 ^ ord(letter)) % _WORD
        return value ^ len(key)
    if isinstance(key, tuple):
        value, factor = 0x345678, 1000003
        for left, item in zip(reversed(range(len(key))), key, strict=True):
            value = (value ^ _hash(item)) * factor % _WORD
            factor += 82520 + 2 * left
        return (value + 97531) % _WORD
    if isinstance(key, int | float):
        return hash(key) % _WORD
    raise TypeError
