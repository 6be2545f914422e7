"""The world as the program sees it: no files, network or clock, and the same on every run."""

import ast
import builtins
import importlib
import io
import itertools
import os
import random
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

MODULES = [
    "__future__", "abc", "array", "bisect", "collections", "collections.abc", "contextlib", "copy",
    "dataclasses", "decimal", "enum", "fractions", "functools", "heapq", "io", "itertools", "json",
    "math", "numbers", "operator", "os", "pprint", "queue", "random", "re", "statistics", "string",
    "sys", "textwrap", "time", "types", "typing",
]  # fmt: skip
# The sandbox has no files, so whatever may be needed is imported while it is being built.
for _name in [*MODULES, "annotationlib", "inspect", "unicodedata", "encodings.ascii"]:
    importlib.import_module(_name)
ast.unparse(ast.parse("loads_its_own_module"))
warnings.simplefilter("ignore")  # Showing one would read its file.
_import, _hash = builtins.__import__, builtins.hash


class OutOfReach(Exception):
    """The program asked for something that the sandbox does not have."""


def _key(value: Any) -> str:
    named = getattr(value, "_name_", value)  # An enum's member.
    if isinstance(named, (tuple, frozenset)):
        return str([_key(item) for item in named])
    return repr(named) if isinstance(named, (str, int, float)) else ""


def _has_text(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_has_text, value))
    return isinstance(getattr(value, "_name_", value), str)


def _steady(base: Any) -> Any:
    """Each build of the sandbox hashes text differently, so a set with text in it is sorted."""

    def in_order(self: Any) -> Iterator[Any]:
        items = base.__iter__(self)
        has_text = any(map(_has_text, itertools.islice(base.__iter__(self), 8)))
        return iter(sorted(items, key=_key)) if has_text else items

    def pop(self: Any) -> Any:
        self.remove(item := next(iter(self)) if self else base.pop(self))
        return item

    def keeping_the_class(name: str) -> Callable[..., Any]:
        def method(self: Any, *others: Any) -> Any:
            result = getattr(base, name)(self, *others)
            return result if result is NotImplemented else type(self)(result)

        return method

    operators = [f"__{side}{name}__" for name in ("or", "and", "sub", "xor") for side in ("", "r")]
    names = ["copy", "union", "intersection", "difference", "symmetric_difference", *operators]
    methods: dict[str, Any] = {name: keeping_the_class(name) for name in names}
    methods["__repr__"] = lambda self: f"{{{repr(list(self))[1:-1]}}}" if self else "set()"
    return type(
        base.__name__,
        (base,),
        methods | {"__iter__": in_order} | ({"pop": pop} if base is set else {}),
    )


SET, FROZENSET = _steady(set), _steady(frozenset)


class SteadySets(ast.NodeTransformer):
    def visit_Set(self, node: ast.Set | ast.SetComp) -> ast.AST:
        call = ast.Call(ast.Name("__set__", ast.Load()), [node], [])
        self.generic_visit(node)
        return ast.copy_location(call, node)

    visit_SetComp = visit_Set


class _Output(io.TextIOBase):
    def __init__(self, on_write: Callable[[str], None]) -> None:
        self._on_write = on_write

    def write(self, text: str) -> int:
        self._on_write(text)
        return len(text)


def _nothing(*_: object, **__: object) -> None:
    pass


def _open(*_: object, **__: object) -> None:
    raise OutOfReach("files")


def _exit(status: object = None) -> None:
    raise SystemExit(status)


def _guarded_import(name: str, *rest: Any, **named: Any) -> Any:
    if name == "doctest":
        return SimpleNamespace(testmod=_nothing)
    if name not in MODULES and name != "os.path":
        raise ModuleNotFoundError(f"No module named '{name}'", name=name)
    return _import(name, *rest, **named)


def prepare(
    stdin: str, on_write: Callable[[str], None] | None, on_limit: Callable[[int], None]
) -> dict[str, Any]:
    """The globals of a fresh `__main__`. Without `on_write`, nothing is printed."""
    sys.meta_path.clear()
    sys.stdin = io.StringIO(stdin)
    sys.stdout = sys.stderr = _Output(on_write or _nothing)
    sys.argv = ["maze.py"]
    ticks = itertools.count()
    seed = random.Random.seed
    random.seed(0)
    replaced: list[tuple[object, str, object]] = [
        (sys, "setrecursionlimit", on_limit),
        (sys, "settrace", _nothing),
        (os, "system", _nothing),
        (time, "sleep", _nothing),
        (random, "seed", lambda a=None: seed(vars(random)["_inst"], a or 0)),
        *(
            (time, name, lambda: next(ticks) / 1000)
            for name in ("time", "perf_counter", "monotonic", "process_time")
        ),
    ]
    for owner, name, stand_in in replaced:
        setattr(owner, name, stand_in)

    def read_line(prompt: object = "") -> str:
        sys.stdout.write(str(prompt))
        if not (line := sys.stdin.readline()):
            raise EOFError
        sys.stdout.write(line if line.endswith("\n") else line + "\n")
        return line.rstrip("\n")

    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = vars(builtins) | {
        "__import__": _guarded_import,
        "open": _open,
        "input": read_line,
        "print": print if on_write else _nothing,
        "hash": lambda value: (
            zlib.crc32(_key(value).encode()) if _has_text(value) else _hash(value)
        ),
        **dict.fromkeys(["exit", "quit"], _exit),
        **dict.fromkeys(["set", "__set__"], SET),
        "frozenset": FROZENSET,
    }
    return vars(main)
