"""Following a run: to find the position, to judge the walk, or to replay it line by line."""

import re
from dis import opmap
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from . import channel
from .channel import halt, say
from .survey import Lines
from .values import answer, fields, integers, is_cell, is_data, is_grid, show

FILE = "<program\ud800>"
"""No file can have this name. With any other, a syntax error would try to open it, and trap."""
_SUSPENDING = opmap["YIELD_VALUE"], opmap["RESUME"]
_RESULT = re.compile(
    "found|success|solved|reach|escap|res|ans|count|total|path|ways|routes|sol|done|flag", re.I
)


class Enough(BaseException):
    """All that was wanted of this run has been reported."""


class Tracer:
    """Keeps the stack. A suspended generator stays on it, as its caller is still waiting."""

    def __init__(self, lines: Lines, job: dict[str, Any]) -> None:
        self.lines, self.job, self.limit = lines, job, 1000
        self.stack: list[FrameType] = []
        self.raising: FrameType | None = None
        self.taking: FrameType | None = None
        self.take_line = 0
        self.follows_lines = False
        self.function = job.get("function")
        self.position = compile(job.get("position") or "None", "position", "eval")

    def set_limit(self, limit: int) -> None:
        self.limit = limit

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if code.co_filename != FILE or (code.co_name[0] == "<" and self.stack):
            return None
        if code.co_flags & CO_GENERATOR and frame in self.stack:
            return self.on_step
        if not code.co_flags & 1 and self.stack:
            return None  # The body of a class.
        if len(self.stack) > self.limit:
            halt("end", "overflow", self.stack[-1].f_lineno, self.limit)
        frame.f_trace_lines = self.follows_lines or self.may_take(frame)
        self.stack.append(frame)
        self.called(frame)
        return self.on_step

    def on_step(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "line":
            self.raising = None
            if self.taking is frame and frame.f_lineno != self.take_line:
                self.taking = None
                self.took(frame)
            self.ran(frame)
            if frame.f_lineno in self.lines.takes:
                self.taking, self.take_line = frame, frame.f_lineno
        elif event == "exception":
            self.raising = None if value[0] is StopIteration else frame
        elif frame in self.stack[-1:] or frame in self.stack[::-1]:
            code, raised = frame.f_code, self.raising is frame
            if (
                raised
                or not code.co_flags & CO_GENERATOR
                or code.co_code[frame.f_lasti] not in _SUSPENDING
            ):
                while self.stack[-1] is not frame:
                    self.returned(self.stack.pop(), None, False)
                self.returned(self.stack.pop(), value, raised)
        return self.on_step

    def may_take(self, frame: FrameType) -> bool:
        return self.function == "loop " + frame.f_code.co_qualname

    def cell(self, frame: FrameType) -> Any:
        try:
            cell = eval(self.position, frame.f_globals, frame.f_locals)
        except Exception:
            return None
        return cell if is_cell(cell) and abs(cell[0]) + abs(cell[1]) < 10**6 else None

    def called(self, frame: FrameType) -> None: ...

    def ran(self, frame: FrameType) -> None: ...

    def took(self, frame: FrameType) -> None: ...

    def returned(self, frame: FrameType, value: Any, raised: bool) -> None: ...


def in_sight(frames: list[FrameType]) -> dict[str, Any]:
    """The variables of these frames, with the attributes of their objects."""
    seen = {name: value for frame in frames for name, value in frame.f_locals.items()}
    for name, value in list(seen.items()):
        seen |= {f"{name}.{field}": item for field, item in fields(value).items()}
    return {name: value for name, value in seen.items() if name[0] != "_" and is_data(value)}


class Prober(Tracer):
    """Reports the integers in the first calls and takes, among which the host finds a position."""

    def __init__(self, lines: Lines, job: dict[str, Any]) -> None:
        super().__init__(lines, job)
        self._counts: dict[str, int] = {}
        self._numbers: dict[FrameType, int] = {}
        self._long = 0

    def may_take(self, frame: FrameType) -> bool:
        return bool(self.lines.takes)

    def called(self, frame: FrameType) -> None:
        code = frame.f_code
        same = (f for f in reversed(self.stack[-6:-1]) if f.f_code is code)
        parent = self._numbers.get(next(same, frame), -1)
        if len(self.stack) > 1:
            names = code.co_varnames[: code.co_argcount]
            self._numbers[frame] = self._report(code.co_qualname, parent, frame, names)

    def took(self, frame: FrameType) -> None:
        names = self.lines.takes[self.take_line]
        self._report("loop " + frame.f_code.co_qualname, -1, frame, names)

    def _report(self, function: str, parent: int, frame: FrameType, names: Any) -> int:
        number = self._counts[function] = self._counts.get(function, -1) + 1
        if number == 0:
            self._describe(function)
        if number < 60:
            known = frame.f_locals
            found = [x for name in names for pair in integers(name, known.get(name)) for x in pair]
            say("probe", function, parent, *found[:32])
            if number < 8:
                channel.flush()
        elif number > 2000 or parent >= 0 or function.startswith("loop "):
            self._long += 1
            if self._long > 200:
                halt("end", "steps", 0)
        return number

    def _describe(self, function: str) -> None:
        """The grids and the named cells that can be seen as a function first runs."""
        for name, value in in_sight(self.stack).items():
            if (
                is_grid(value)
                and len(value) < 256
                and all(
                    isinstance(row, (list, str)) and len(row) == len(value[0]) < 256
                    for row in value
                )
            ):
                if self.job.get("grids"):
                    say(
                        "seen",
                        function,
                        name,
                        len(value),
                        *(show(x).strip("'") for row in value for x in row),
                    )
            elif type(value) is int or is_cell(value):
                say("named", function, name, *(x for _, x in integers(name, value)))


class Walker(Tracer):
    """Reports the moves of the first search, and whatever could be its answer."""

    def __init__(self, lines: Lines, job: dict[str, Any]) -> None:
        super().__init__(lines, job)
        self._moves = 0
        self._moving: list[FrameType] = []
        self._callers: list[FrameType] = []
        """The frames that were on the stack as the search began."""
        self._first: tuple[object, ...] = ()
        self._root: FrameType | None = None

    def called(self, frame: FrameType) -> None:
        if frame.f_code.co_qualname == self.function and (cell := self.cell(frame)):
            if not self._moving:
                self._begin(frame)
            self._moving.append(frame)
            self._move("move", self.stack[-2].f_lineno, cell)
            if len(self._moving) > self.job["depth"]:
                halt("end", "overflow", self.stack[-2].f_lineno, 0)

    def took(self, frame: FrameType) -> None:
        if cell := self.cell(frame):
            if frame is not self._root:
                self._begin(frame)
            self._move("take", self.take_line, cell)

    def _begin(self, frame: FrameType) -> None:
        caller, values = self.stack[max(len(self.stack) - 2, 0)], frame.f_locals.values()
        place = caller, caller.f_lineno, [id(value) for value in values if is_grid(value)]
        numbers = [value for value in values if type(value) is int or is_cell(value)]
        if self._root:
            # One line that starts again on the same maze, with other numbers, is still searching.
            if self._first[0] == place and self._first[1] != numbers:
                say("restarts")
            raise Enough
        self._root, self._callers, self._first = frame, self.stack[:], (place, numbers)

    def _move(self, kind: str, line: int, cell: Any) -> None:
        self._moves += 1
        if self._moves > self.job["moves"]:
            halt("end", "steps", line)
        channel.waiting.append(f"{kind}\t{line}\t{cell[0]}\t{cell[1]}")
        if self._moves in (1, 64):  # So that the host has something if the run hangs.
            channel.flush()

    def returned(self, frame: FrameType, value: Any, raised: bool) -> None:
        if self._moving and self._moving[-1] is frame:
            self._moving.pop()
            channel.waiting.append("raised" if raised else "back")
        if frame not in self._callers or raised:
            return
        if frame is self._root:
            say("finished")
            for name, known in in_sight(self._callers).items():
                if _RESULT.search(name):
                    say("answer", "variable", name, *answer(known))
        name = frame.f_code.co_name
        if self.stack and (self.stack[-1].f_lineno, name) not in self.lines.discards:
            pair = type(value) is tuple and 1 < len(value) < 4 and not all(map(is_cell, value))
            for place, part in enumerate(value) if pair else [("", value)]:
                say("answer", "result", f"{name} {place}".strip(), *answer(part), frame.f_lineno)
        if len(self.stack) == 1 and frame is not self._root:
            raise Enough
