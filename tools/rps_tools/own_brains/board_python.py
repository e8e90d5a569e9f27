"""This module finds what a user's file uses that CircuitPython lacks.

The names are what `dir` lists in both CircuitPython 9.1.4 and 10.2.1, on an emulated Pico.
"""

import ast
import builtins
from collections.abc import Iterator

# Modules for hardware are left out: they differ from board to board, and a brain has no pins.
MODULES = {
    "__future__": "annotations",
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "collections": "OrderedDict deque namedtuple",
    "gc": "collect disable enable isenabled mem_alloc mem_free",
    "io": "BytesIO IOBase StringIO open",
    "json": "dump dumps load loads",
    "math": "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite "
    "isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc",
    "micropython": "const",
    "os": "chdir getcwd getenv listdir mkdir remove rename rmdir sep stat statvfs sync uname "
    "unlink urandom utime",
    "random": "choice getrandbits randint random randrange seed uniform",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "sys": "argv byteorder exit implementation maxsize modules path platform stderr stdin stdout "
    "version version_info",
    "time": "localtime mktime monotonic monotonic_ns sleep struct_time time",
    "traceback": "format_exception print_exception",
}
BUILTINS = (
    "ArithmeticError AssertionError AttributeError BaseException BrokenPipeError ConnectionError "
    "EOFError Ellipsis Exception FutureWarning GeneratorExit ImportError IndentationError "
    "IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError NotImplementedError "
    "OSError OverflowError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemExit "
    "TimeoutError TypeError UnicodeError ValueError Warning ZeroDivisionError abs all any bin bool "
    "bytearray bytes callable chr classmethod compile complex delattr dict dir divmod enumerate "
    "eval exec filter float frozenset getattr globals hasattr hash help hex id input int "
    "isinstance issubclass iter len list locals map max memoryview min next object oct open ord "
    "pow print property range repr reversed round set setattr slice sorted staticmethod str sum "
    "super tuple type zip"
)
# Of str, int, float and deque, under names that nothing on a board has.
MISSING_METHODS = (
    "as_integer_ratio bit_count capitalize casefold expandtabs extendleft format_map is_integer "
    "isalnum isascii isdecimal isnumeric istitle ljust maketrans removeprefix removesuffix rjust "
    "rotate swapcase title translate zfill"
)
_NO_KEYWORDS = ("deque", "int", "pow", "round", "sum", "zip")
_INSTEAD = {
    "collections.Counter": "count in a list, as in `counts[move] += 1`",
    "collections.defaultdict": "use a dict, as in `counts[key] = counts.get(key, 0) + 1`",
    "math.inf": 'write `float("inf")`',
    "math.log2": "write `math.log(x, 2)`",
    "random.choices": "draw `self.randrange(sum(weights))`, and see which weight it falls in",
    "random.sample": "pick each item with `self.randrange(len(items))`",
    "random.shuffle": "pick each item with `self.randrange(len(items))`",
    "format": "use an f-string",
    "ljust": 'use an f-string, as in `f"{text:<5}"`',
    "rjust": 'use an f-string, as in `f"{text:>5}"`',
    "zfill": 'use an f-string, as in `f"{number:05}"`',
    "capitalize": "write `text[:1].upper() + text[1:]`",
    "title": "write `text[:1].upper() + text[1:]`",
}
_CATCH_A_FAILED_IMPORT = {"ImportError", "Exception", "BaseException"}


def lacking(tree: ast.Module) -> list[tuple[int, str]]:
    """The line and the words for each use of something that a board does not have."""
    nodes = list(_run_on_a_board(tree))
    own = _own_names(tree)
    modules = {
        alias.asname or alias.name: alias.name
        for node in nodes
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    missing_builtins = {name for name in dir(builtins) if name[0] != "_"} - set(BUILTINS.split())
    missing_builtins -= own
    missing_methods = set(MISSING_METHODS.split()) - own

    found = set()
    for node in nodes:
        match node:
            case ast.Import(names):
                found |= {(node.lineno, _import(alias.name)) for alias in names}
            case ast.ImportFrom(module, names, level):
                module = "." * level + (module or "")
                found |= {(node.lineno, _import(module, alias.name)) for alias in names}
            case ast.Attribute(ast.Name(owner), name) if modules.get(owner) in MODULES:
                if owner not in own:
                    found.add((node.lineno, _import(modules[owner], name)))
            case ast.Call(ast.Attribute(_, name)) if name in missing_methods:
                found.add((node.lineno, f"CircuitPython has no method {name}{_advice(name)}"))
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("collections"), name)):
                if name not in own:
                    found.add((node.lineno, _call(name, node)))
            case ast.Name(name) if name in missing_builtins:
                found.add((node.lineno, f"CircuitPython has no {name}{_advice(name)}"))
    return sorted((line, words) for line, words in found if words)


def _import(module: str, name: str = "*") -> str:
    if module.partition(".")[0] == "rps":
        return ""  # The same files as here, so running the brain shows whether they have it.
    if module not in MODULES:
        usable = ", ".join(name for name in MODULES if name[0] != "_")
        return f"a brain on a board cannot import {module}, only rps, {usable}"
    names = MODULES[module].split()
    if name != "*" and name not in names:
        advice = _advice(f"{module}.{name}") or f"; its {module} has {', '.join(names)}"
        return f"CircuitPython has no {module}.{name}{advice}"
    return ""


def _advice(name: str) -> str:
    return f"; {_INSTEAD[name]}" if name in _INSTEAD else ""


def _call(name: str, call: ast.Call) -> str:
    given = [ast.unparse(argument) for argument in call.args]
    keywords = {each.arg: ast.unparse(each.value) for each in call.keywords}
    is_spread = any(text.startswith("*") for text in given)
    if name == "deque" and (keywords or (len(given) < 2 and not is_spread)):
        items = given[0] if given else keywords.get("iterable", "()")
        instead = f"deque({items}, {keywords.get('maxlen', 100)})"
        return f"a board's deque needs its items and its length, with no keyword; write `{instead}`"
    if name in _NO_KEYWORDS and keywords:
        return f"on a board {name} takes no keywords; leave out `{call.keywords[0].arg}=`"
    if name == "next" and len(given) == 2:
        return "on a board next takes no default; use a `for` loop, or catch StopIteration"
    return ""


def _run_on_a_board(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes, less what a board skips and the imports whose failure the file expects."""
    yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = [*node.orelse]
    elif isinstance(node, ast.Try) and any(map(_catches_a_failed_import, node.handlers)):
        children = [c for c in children if not isinstance(c, ast.Import | ast.ImportFrom)]
    for child in children:
        yield from _run_on_a_board(child)


def _catches_a_failed_import(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or any(
        isinstance(node, ast.Name) and node.id in _CATCH_A_FAILED_IMPORT
        for node in ast.walk(handler.type)
    )


def _own_names(tree: ast.Module) -> set[str]:
    """What the file defines for itself, in any scope."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.Attribute(_, name, ast.Store())
                | ast.FunctionDef(name)
                | ast.ClassDef(name)
                | ast.arg(name)
            ):
                names.add(name)
    return names
