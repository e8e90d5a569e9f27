"""Rewritten Python 2 code calls these helpers in place of Python 3's operators and methods."""

import operator
from collections.abc import Callable, Iterable
from functools import cmp_to_key, partial
from types import FunctionType
from typing import Any

from rps_tools.bots.python2.order import Ordered, cmp, in_order

_RENAMED = {
    "__nonzero__": "__bool__",
    "next": "__next__",
    "__div__": "__truediv__",
    "__rdiv__": "__rtruediv__",
    "__idiv__": "__itruediv__",
}


def _comparison(holds: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def compare(left: Any, right: Any) -> Any:
        try:
            return holds(left, right)
        except TypeError:
            return holds(cmp(left, right), 0)

    return compare


less, at_most = _comparison(operator.lt), _comparison(operator.le)
more, at_least = _comparison(operator.gt), _comparison(operator.ge)


def divide(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


class Divisor:
    """For `a[f()] /= b`, whose left side must be worked out only once."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, left: Any) -> Any:
        return divide(left, self.value)


def sorted_(items: Iterable[Any], cmp: Any = None, key: Any = None, reverse: Any = False) -> Any:
    items = list(in_order(items))
    if cmp is None:
        try:
            return sorted(items, key=key, reverse=bool(reverse))
        except TypeError:
            pass
    ordered = cmp_to_key(cmp) if cmp else Ordered
    return sorted(items, key=lambda item: ordered(key(item) if key else item), reverse=reverse)


def _sort(items: list[Any], *arguments: Any, **options: Any) -> None:
    items[:] = sorted_(items, *arguments, **options)


def _translate(text: str, table: Any, unwanted: str = "") -> str:
    return text.translate(dict.fromkeys(map(ord, unwanted))).translate(table or {})


def _keys(table: dict[Any, Any]) -> list[Any]:
    return list(in_order(table))


def _values(table: dict[Any, Any]) -> list[Any]:
    return [table[key] for key in in_order(table)]


def _items(table: dict[Any, Any]) -> list[Any]:
    return [(key, table[key]) for key in in_order(table)]


_METHODS: dict[str, tuple[type, Callable[..., Any]]] = {
    "keys": (dict, _keys),
    "values": (dict, _values),
    "items": (dict, _items),
    "iterkeys": (dict, lambda table: iter(_keys(table))),
    "itervalues": (dict, lambda table: iter(_values(table))),
    "iteritems": (dict, lambda table: iter(_items(table))),
    "viewkeys": (dict, dict.keys),
    "viewvalues": (dict, dict.values),
    "viewitems": (dict, dict.items),
    "has_key": (dict, dict.__contains__),
    "sort": (list, _sort),
    "join": (str, lambda glue, parts: glue.join(in_order(parts))),
    "translate": (str, _translate),
}
CHANGED_METHODS = {*_METHODS, "next"}


def method(owner: Any, name: str) -> Any:
    if name == "next":
        return owner.__next__ if hasattr(type(owner), "__next__") else owner.next
    kind, old = _METHODS[name]
    if owner is kind:  # As in `map(dict.keys, tables)`.
        return old
    own = isinstance(getattr(type(owner), name, None), FunctionType)  # A subclass wrote it.
    return partial(old, owner) if isinstance(owner, kind) and not own else getattr(owner, name)


def old_class(cls: Any) -> Any:
    """Gives a class's special methods the names that Python 3 looks for."""
    members = dict(vars(cls))
    for old, new in _RENAMED.items():
        if callable(members.get(old)):
            setattr(cls, new, members[old])
    if cls.__hash__ is None:
        cls.__hash__ = object.__hash__
    if "__cmp__" in members and "__eq__" not in members:
        cls.__eq__ = lambda self, other: isinstance(other, cls) and self.__cmp__(other) == 0
    return cls
