"""The program's environment: only its own files, no network, and a fake clock.

The environment is the same on every run.
"""

import ast
import builtins
import datetime
import importlib
import io
import itertools
import logging
import os
import random
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from .blind_turtle import turtle_module
from .channel import note
from .colours import colour_modules
from .disk import HOME, Disk
from .inspecting import OWN_MODULES
from .sets import FROZENSET, SET, steady_hash
from .tracers import Tracer

MODULES = [
    "__future__", "_collections", "abc", "argparse", "array", "ast", "bisect", "collections",
    "collections.abc", "contextlib", "copy", "csv", "dataclasses", "datetime", "decimal", "enum",
    "fileinput", "fractions", "functools", "gc", "getopt", "glob", "heapq", "io", "itertools",
    "json", "logging", "math", "numbers", "operator", "os", "os.path", "pathlib", "platform",
    "pprint", "queue", "random", "re", "statistics", "string", "sys", "textwrap", "time", "timeit",
    "traceback", "types", "typing", "unittest", "warnings",
]  # fmt: skip
_NEEDED_BY_THEM = [
    "_colorize", "_pylong", "_strptime", "annotationlib", "encodings.ascii", "encodings.utf_8_sig",
    "inspect", "linecache", "locale", "shutil", "unicodedata",
]  # fmt: skip
# The sandbox has no files, so whatever may be needed is imported while it is being built.
for _name in MODULES + _NEEDED_BY_THEM:
    importlib.import_module(_name)
ast.unparse(ast.parse("loads_its_own_module"))
warnings.simplefilter("ignore")  # Showing a warning would read its source file.
_STAND_INS = {"turtle": turtle_module(), **colour_modules()}
sys.modules.update(_STAND_INS)
_import, _seed = builtins.__import__, random.Random.seed
_tried: set[int] = set()
missing_modules: list[ImportError] = []
"""The error of the first missing package that this run has tried to use."""


class _Input(io.TextIOWrapper):
    def __init__(self, text: str, tracer: Tracer) -> None:
        super().__init__(io.BytesIO(text.encode(errors="replace")), "utf-8")
        self._tracer = tracer

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return super().readline(size) or self._ended()

    def read(self, size: int | None = -1, /) -> str:
        return super().read(size) or self._ended()

    def _ended(self) -> str:
        if self._tracer.has_begun:
            note("input-ended")
        return ""


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, on_write: Callable[[str], None]) -> None:
        self._on_write = on_write
        self.buffer = _Bytes(on_write)

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._on_write(text)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        pass


class _Bytes(io.RawIOBase):
    def __init__(self, on_write: Callable[[str], None]) -> None:
        self._on_write = on_write

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._on_write(bytes(data).decode(errors="replace"))
        return len(data)


class _DateTime(datetime.datetime):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return cls(2026, 1, 1, tzinfo=tz) + datetime.timedelta(seconds=time.time())


class _Absent:
    """A placeholder for a missing package, which raises only when it is used.

    Many packages are imported at the top of a program, and used only to draw a picture at the end.
    """

    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, _: str) -> "_Absent":
        return self

    def _use(self, *_: object, **__: object) -> Any:
        error = ModuleNotFoundError(f"No module named '{self.__name}'", name=self.__name)
        if not missing_modules:
            missing_modules.append(error)
        raise error

    __call__ = __getitem__ = __iter__ = __bool__ = __format__ = __str__ = __mro_entries__ = _use
    __add__ = __radd__ = __mul__ = __rmul__ = __or__ = __ror__ = __lt__ = __gt__ = _use
    __sub__ = __rsub__ = __truediv__ = __rtruediv__ = __neg__ = __le__ = __ge__ = __len__ = _use
    __int__ = __float__ = __index__ = __setitem__ = __enter__ = __exit__ = _use


def _nothing(*_: object, **__: object) -> None:
    pass


def _exit(status: object = None) -> None:
    raise SystemExit(status)


def _guarded_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if name == "doctest":
        return SimpleNamespace(testmod=_nothing)
    if not level and name not in (*MODULES, *OWN_MODULES, *_STAND_INS, "_strptime"):
        is_expected = sys._getframe(1).f_lineno in _tried or "*" in (fromlist or ())
        if is_expected or name.partition(".")[0] in sys.stdlib_module_names:
            raise ModuleNotFoundError(f"No module named '{name}'", name=name)
        return _Absent(name)
    return _import(name, globals, locals, fromlist, level)


def _stop_the_clock() -> None:
    """Replace the clock with one that advances by a millisecond each time it is read."""
    ticks = itertools.count()
    for name in "time", "perf_counter", "monotonic", "process_time":
        setattr(time, name, lambda: next(ticks) / 1000)
        setattr(time, name + "_ns", lambda: next(ticks) * 10**6)
    timeit: Any = sys.modules["timeit"]
    for timer in timeit.timeit, timeit.repeat, timeit.Timer.__init__:
        timer.__defaults__ = tuple(
            time.perf_counter if callable(d) else d for d in timer.__defaults__
        )
    timeit.default_timer = time.perf_counter
    vars(time)["sleep"], vars(datetime)["datetime"] = _nothing, _DateTime


def _seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _seed(generator, a or 0)


def prepare(job: dict[str, Any], main: str, name: str, tracer: Tracer) -> dict[str, Any]:
    """The globals of a fresh main module, whose `__name__` is `name`."""
    stdin = sys.stdin = _Input(job["stdin"], tracer)
    sys.stdout, sys.stderr = _Output(tracer.write), _Output(partial(tracer.write, stream="errors"))
    sys.argv = [main, *job["arguments"]]
    disk = Disk(job["files"], main, job["missing_file"])
    _tried.update(tracer.lines.tried)
    missing_modules.clear()
    _stop_the_clock()
    vars(sys).update(setrecursionlimit=tracer.set_limit, settrace=_nothing)
    vars(os).update(disk.stand_ins(), system=_nothing, _exit=_exit)
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    vars(io)["open"] = vars(builtins)["open"] = disk.open
    random.Random.seed = _seeded  # type: ignore[method-assign, assignment]
    vars(random)["seed"] = vars(random)["_inst"].seed
    random.seed()
    logging.root.handlers.clear()
    logging.root.manager.loggerDict.clear()

    def read_line(prompt: object = "") -> str:
        tracer.write(str(prompt), "prompt")
        if sys.stdin is stdin and sys._getframe(1).f_lineno in tracer.lines.pauses:
            line = io.TextIOWrapper.readline(stdin)
        elif not (line := sys.stdin.readline()):
            raise EOFError
        line = line.rstrip("\n")
        tracer.write(line * (job["mode"] == "record") + "\n", "prompt")  # Echo, as a terminal does.
        return line

    module = sys.modules["__main__"] = sys.modules[name] = ModuleType(name)
    vars(module)["__file__"] = f"{HOME}/{main}"
    vars(module)["__builtins__"] = vars(builtins) | {
        "__import__": _guarded_import,
        "input": read_line,
        "hash": steady_hash,
        **dict.fromkeys(["exit", "quit"], _exit),
        **dict.fromkeys(["set", "__set__"], SET),
        "frozenset": FROZENSET,
    }
    return vars(module)
