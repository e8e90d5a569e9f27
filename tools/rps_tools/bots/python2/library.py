"""This module supplies Python 2's built-ins and standard modules, where Python 3's differ."""

import ast
import collections.abc
import functools
import inspect
import itertools
import math
import operator
import string
import sys
import time
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from types import ModuleType
from typing import Any

from rps_tools.bots.python2 import runtime, semantics, syntax
from rps_tools.bots.python2.order import Ordered, cmp, in_order


def _map(function: Any, *sequences: Iterable[Any]) -> list[Any]:
    if len(sequences) == 1:
        items = in_order(sequences[0])
        return list(map(function, items) if function else items)
    rows = itertools.zip_longest(*map(in_order, sequences))
    return list(itertools.starmap(function, rows) if function else rows)


def _filter(function: Any, items: Iterable[Any]) -> Any:
    kept = list(filter(function, in_order(items)))
    if isinstance(items, str):
        return "".join(kept)
    return tuple(kept) if isinstance(items, tuple) else kept


def _round(number: float, ndigits: int = 0) -> float:
    """A half goes away from zero, and the result is a float."""
    if not math.isfinite(number):
        return number
    unit = Decimal(1).scaleb(-ndigits)
    return float(Decimal(float(number)).quantize(unit, ROUND_HALF_UP, Context(prec=1000)))


def _extreme(pick: Any) -> Callable[..., Any]:
    def extreme(*values: Any, key: Any = None) -> Any:
        items = in_order(values[0]) if len(values) == 1 else values
        items = items if isinstance(items, list | tuple) else list(items)
        try:
            return pick(items, key=key)
        except TypeError:
            return pick(items, key=lambda item: Ordered(key(item) if key else item))

    return extreme


@functools.lru_cache(maxsize=1024)
def _compiled(text: str, mode: str) -> Any:
    modern = syntax.modernise(text.strip(" \t"), "<string>")
    tree: Any = ast.parse(modern, mode=mode)
    return compile(semantics.rewrite(tree), "<string>", mode)


def _running(run: Any, mode: str) -> Callable[..., Any]:
    """Code in a string is Python 2 as well."""

    def run_as_python_2(code: Any, *scopes: Any) -> Any:
        here: Any = inspect.currentframe()
        caller = here.f_back
        scopes = scopes or (caller.f_globals, caller.f_locals)
        scopes[0].setdefault("__builtins__", caller.f_builtins)
        code = code.decode("latin-1") if isinstance(code, bytes) else code
        return run(_compiled(code, mode) if isinstance(code, str) else code, *scopes)

    return run_as_python_2


BUILTINS: dict[str, Any] = {
    "xrange": range,
    "reduce": functools.reduce,
    "cmp": cmp,
    "long": int,
    "unicode": str,
    "basestring": str,
    "unichr": chr,
    "intern": sys.intern,
    "apply": lambda function, arguments=(), options=None: function(*arguments, **options or {}),
    "StandardError": Exception,
    semantics.RUNTIME: runtime,
    "range": lambda *limits: list(range(*limits)),
    "zip": lambda *sequences: list(zip(*map(in_order, sequences), strict=False)),
    "map": _map,
    "filter": _filter,
    "round": _round,
    "sorted": runtime.sorted_,
    "max": _extreme(max),
    "min": _extreme(min),
    "eval": _running(eval, "eval"),
    "exec": _running(exec, "exec"),
}

_STRING_FUNCTIONS = "count find rfind index rindex split strip lower upper replace zfill"
_MEMBERS: dict[str, dict[str, Any]] = {
    "collections": {name: getattr(collections.abc, name) for name in ("Iterable", "Mapping")},
    "itertools": {
        "izip": zip,
        "imap": map,
        "ifilter": filter,
        "ifilterfalse": itertools.filterfalse,
        "izip_longest": itertools.zip_longest,
    },
    "operator": {"div": runtime.divide, "idiv": runtime.divide, "repeat": operator.mul},
    "string": {
        **{name: getattr(str, name) for name in _STRING_FUNCTIONS.split()},
        "letters": string.ascii_letters,
        "lowercase": string.ascii_lowercase,
        "uppercase": string.ascii_uppercase,
        "maketrans": str.maketrans,
        "translate": runtime.method(str, "translate"),
        "join": lambda parts, sep=" ": sep.join(parts),
        "atoi": int,
        "atof": float,
    },
    "sys": {"maxint": sys.maxsize},
    "time": {"clock": time.process_time},
    "math": {"floor": lambda x: float(math.floor(x)), "ceil": lambda x: float(math.ceil(x))},
}


def members(module: ModuleType) -> dict[str, Any]:
    """What Python 2's module of that name had in place of, or besides, what this one has."""
    name = module.__name__
    if name == "random":
        return _random(module)
    return _MEMBERS.get(name, {})


def _random(module: Any) -> dict[str, Any]:
    """It took 2.0 for 2, a set for a list and any value for a seed, and drew in another way.

    A bot that gives its own seed so makes the moves that it made then.
    """
    draw = module.random

    def whole(number: Any) -> int:
        if number != int(number):
            raise ValueError("non-integer arg for randrange()")
        return int(number)

    def choice(items: Any) -> Any:
        return items[int(draw() * len(items))]

    def randrange(*limits: Any) -> Any:
        numbers = range(*map(whole, limits))
        if not numbers:
            raise ValueError("empty range for randrange()")
        return module.randrange(*map(whole, limits)) if numbers[2**53 :] else choice(numbers)

    def shuffle(items: list[Any]) -> None:
        for last in reversed(range(1, len(items))):
            other = randrange(last + 1)
            items[last], items[other] = items[other], items[last]

    return {
        "choice": choice,
        "randrange": randrange,
        "randint": lambda low, high: randrange(low, high + 1),
        "shuffle": shuffle,
        "sample": lambda items, k: module.sample(list(in_order(items)), k),
        "seed": lambda a=None: module.seed(a if a is None or isinstance(a, int) else hash(a)),
    }
