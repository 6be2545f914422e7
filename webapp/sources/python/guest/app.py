"""What the host can ask: load a program, and run it on a maze."""

import ast
import gc
import json
import sys
from types import CodeType
from typing import Any

import wit_world

from . import stand_ins
from .channel import flush, say, waiting
from .literals import Literal, find_literals, parse
from .recorder import Recorder
from .survey import Lines, report_survey
from .tracers import FILE, Enough, Prober, Tracer, Walker
from .trees import walk

_TRACERS: dict[str, type[Tracer]] = {"probe": Prober, "walk": Walker, "record": Recorder}
_SAMPLE = """
maze, rows, moves, seen = [[0, W], [-1, 0]], ["#.", ".#"], [(0, 1), (1, 0), (-1, 0)], {0}
def go(r, c):
    if r == len(maze) - 1 and c == len(maze[0]) - 1 or (r, c) in seen:
        return maze[-1][-1] == 0
    maze[r][c] = 2
    seen.add((r, c))
    for k in range(4):
        go(r + DR[k], c + DC[k])
    while seen:
        r, c = seen.pop()
"""
_settrace = sys.settrace
# The tracer keeps the program's own limit, so that reaching it does not stop the tracer.
sys.setrecursionlimit(300_000)


class Program:
    def __init__(self, source: str) -> None:
        self.source, self.tree = source, parse(source, FILE)
        unchanged = compile(source, FILE, "exec")  # Some syntax errors are found only now.
        self.nodes = walk(self.tree)
        self.literals, self.lines = find_literals(self.nodes), Lines(self.nodes)
        self._has_sets = any(isinstance(n, (ast.Set, ast.SetComp)) for n in self.nodes)
        self._compiled: dict[tuple[int | None, str], CodeType] = {}
        if not self._has_sets:
            self._compiled[None, ""] = unchanged

    def code(self, literal: int | None, call: str) -> CodeType:
        """With a call of `__maze__` in the place of a literal, and `call` added at the end."""
        if (literal, call) not in self._compiled:
            tree = parse(self.source, FILE)
            if literal is not None:
                tree = _Replacer(self.literals[literal]).visit(tree)
            if call:
                added = ast.parse(f"print({call})")
                tree.body += ast.increment_lineno(added, self.source.count("\n") + 1).body
            if self._has_sets:
                tree = ast.fix_missing_locations(stand_ins.SteadySets().visit(tree))
            self._compiled[literal, call] = compile(tree, FILE, "exec")
        return self._compiled[literal, call]


class _Replacer(ast.NodeTransformer):
    def __init__(self, literal: Literal) -> None:
        self._place, self._line = _place(literal.node), literal.node.lineno

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and _place(node) == self._place:
            call = ast.Call(ast.Name("__maze__", ast.Load()), [], [])
            for made in call, call.func:
                made.lineno = made.end_lineno = node.lineno
                made.col_offset = made.end_col_offset = node.col_offset
            return call
        first = getattr(node, "lineno", self._line)
        holds_it = first <= self._line <= getattr(node, "end_lineno", first)
        return self.generic_visit(node) if holds_it else node


def _plain(rows: list[list[str]], _: object) -> object:
    return [[int(symbol) if symbol.isdigit() else symbol for symbol in row] for row in rows]


def _place(node: ast.expr) -> tuple[object, ...]:
    return type(node), node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    program: Program

    def load(self, source: str, survey: bool) -> None:
        try:
            WitWorld.program = Program(source)
            if survey:
                report_survey(self.program.tree, self.program.nodes, self.program.literals)
        except SyntaxError as error:
            say("end", "syntax", error.lineno or 0, error.msg)
        except (ValueError, RecursionError, MemoryError) as error:
            say("end", "syntax", 0, error)
        flush()

    def attempt(self, text: str) -> None:
        job, program = json.loads(text), self.program
        tracer = _TRACERS[job["mode"]](program.lines, job)
        write = tracer.write if isinstance(tracer, Recorder) else None
        names = stand_ins.prepare(job["stdin"], write, tracer.set_limit)
        literal = job["literal"]
        build = program.literals[literal].build if literal is not None else _plain
        names["__builtins__"]["__maze__"] = lambda: build([row[:] for row in job["rows"]], names)
        code = program.code(literal, job["call"])
        _settrace(tracer.on_call)
        try:
            exec(code, names)
        except Enough:
            pass
        except BaseException as error:
            _settrace(None)
            names.clear()  # It may have run out of memory.
            _report(error, program.lines)
        _settrace(None)
        say("done")
        flush()


def _report(error: BaseException, lines: Lines) -> None:
    line, trace = 0, error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE else line
        trace = trace.tb_next
    kinds = {
        SystemExit: "exit",
        EOFError: "input",
        MemoryError: "memory",
        ImportError: "module",
        stand_ins.OutOfReach: "files",
    }
    kind = next((name for each, name in kinds.items() if isinstance(error, each)), "exception")
    in_loop = any(line in loop for loop in lines.loops.values())
    if kind == "module":
        detail = str(getattr(error, "name", None) or error)
    else:
        detail = f"{type(error).__name__}: {error}"[:200].removesuffix(": ")
    say("end", kind, line, detail, int(line in lines.raises), int(in_loop))


def _rehearse() -> None:
    """While the sandbox is built, so that no run pays for compiling patterns and warming up."""
    for _ in range(20):
        program = Program(_SAMPLE)
        report_survey(program.tree, program.nodes, program.literals)
        program.code(0, "go(0, 0)")
        waiting.clear()


_rehearse()
# What the build has made lasts for every run. Walking it would copy each page that it lies on.
gc.collect()
gc.freeze()
