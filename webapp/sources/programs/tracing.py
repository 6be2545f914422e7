"""From the records of a whole run to a trace."""

from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.replay import trace as kinds
from webapp.replay.details import DATUM, Details, History
from webapp.replay.trace import Remark, Trace
from webapp.sources.programs.endings import LIMITS, Ending, notes_in
from webapp.sources.programs.records import COLOURS, MAX_OUTPUT, MAX_STEPS, Record
from webapp.sources.programs.runner import Runner
from webapp.sources.programs.understanding import Understanding

_MAX_DEPTH = 70_000
_MAX_VARIABLES = 40
_EFFORT = 1.5
"""Recording the data takes its share."""
MAX_VALUE = 2100


class Run(NamedTuple):
    trace: Trace
    moves: list[tuple[int, int]]
    """For each move of the first search, the steps at which it begins and ends."""


@dataclass
class _Call:
    step: int
    cell: Cell | None
    """None for a call that does not move the mouse."""
    reject: int = 0
    """The kind of rejection that it is, unless it turns out to go on."""
    move: int = -1
    arrivals: int = 0
    variables: dict[str, History] = field(default_factory=dict)


def record_run(known: Understanding, maze: Maze, runner: Runner, steps: int = MAX_STEPS) -> Run:
    job = known.job_on("record", maze) | {"steps": steps, "output": MAX_OUTPUT}
    return _Builder(maze, known).build(runner.attempt(job, _EFFORT))


class _Builder:
    """Whether a call is a visit or is rejected shows only later, so its first step is rewritten."""

    def __init__(self, maze: Maze, known: Understanding) -> None:
        self._maze, self._known, self._follows = maze, known, known.follows
        self._lines = sum(file.lines for file in known.program.sources)
        self._exits = maze.exits(known.border) if known.maze else frozenset()
        self._to_pass, self._passed = known.search, 0
        """How many other searches come first, and the depth of the one that is going on."""
        self._kinds, self._spots = bytearray([kinds.START]), array("I", [maze.spot(maze.entrance)])
        self._details = Details(array("I", [0]))
        self._stack: list[_Call] = []
        self._moving: list[_Call] = []
        self._moves: list[tuple[int, int]] = []
        self._marked: set[Cell] = set()
        self._fresh: set[Cell] = set()
        """Marked, and not visited since: some programs mark a cell just before they call."""
        self._on_path: dict[Cell, int] = {}
        self._arrivals = self._deepest = self._printed = self._last_visit = 0
        self._path, self._searched = array("I"), False
        self._unwound: list[int] = []
        self._slip: Remark | None = None

    def build(self, records: list[Record]) -> Run:
        ending = Ending.of(records, self._known.program)
        self._details.notes = notes_in(records, self._known.program)
        last = len(records)
        # An exception that ends the run is shown where it was raised, with the stack as it was.
        while ending and last and records[last - 1][0] != "line":
            if records[last - 1][0] == "return" and records[last - 1].text(3) != "raised":
                break
            if records[last - 1][0] in ("call", "take", "mark", "unmark"):
                break
            last -= 1
        kept = records[:last] + [
            record for record in records[last:] if record[0] in ("print", "outside")
        ]
        for record in kept:
            if len(self._kinds) > 2 * MAX_STEPS or len(self._stack) > _MAX_DEPTH:
                break
            self._read(record)
        return Run(self._finish(ending), self._moves)

    def _read(self, record: Record) -> None:
        match record[0]:
            case "line":
                self._add(kinds.LINE, record.number(1))
            case "set":
                self._set(record)
            case "data":
                # The change belongs to the line that made it, which is the latest step.
                history = self._details.data.setdefault(record.text(1, 24), History())
                history.add(len(self._kinds) - 1, record.text(2, MAX_VALUE))
            case "outside" if not self._slip:
                ending = Ending.outside(record, self._known.program)
                self._slip = Remark(
                    self._add(kinds.STOP, ending.line), ending.message, True, "outside"
                )
            case "call":
                self._call(record)
            case "return" if self._stack:
                self._return(record)
            case "mark" | "unmark" if self._follows and not (self._searched or self._to_pass):
                self._mark(record.cell(1, self._known.origin), record[0] == "mark")
            case "take" if self._is_followed(len(self._stack)):
                self._take(record)
            case "print" if self._printed < MAX_OUTPUT:
                text = record.text(1, MAX_OUTPUT - self._printed)
                self._printed += len(text) or 1
                self._details.output.add(len(self._kinds) - 1, COLOURS.sub("", text))

    def _set(self, record: Record) -> None:
        """A name; its text, its datum's key or, once it is gone, neither; its call's depth or 0."""
        depth = record.number(4) if len(record) > 4 else len(self._stack)
        if not 0 <= depth <= len(self._stack):
            return
        variables = self._stack[depth - 1].variables if depth else self._details.globals
        name, key = record.text(1, 30), record.text(3, 24)
        if name in variables or (len(variables) < _MAX_VARIABLES and (key or record.text(2))):
            text = DATUM + key if key else record.text(2, MAX_VALUE)
            variables.setdefault(name, History()).add(len(self._kinds) - 1, text)

    def _add(self, kind: int, line: int | None = None, cell: Cell | None = None) -> int:
        lines = self._details.lines
        lines.append(lines[-1] if line is None else line if 0 < line <= self._lines else 0)
        self._spots.append(self._maze.spot(cell) if cell else self._spots[-1])
        self._kinds.append(kind)
        return len(self._kinds) - 1

    def _is_followed(self, depth: int) -> bool:
        if self._to_pass:
            self._passed = self._passed or depth
        return self._follows and not (self._searched or self._to_pass)

    def _call(self, record: Record) -> None:
        moves = len(record) > 4 and self._is_followed(len(self._stack) + 1)
        cell = record.cell(3, self._known.origin) if moves else None
        if cell and self._moving:
            self._goes_on(self._moving[-1])
        call = _Call(self._add(kinds.CALL, record.number(1), cell), cell, arrivals=self._arrivals)
        self._details.titles[call.step] = record.text(2, 100)
        self._details.variables[call.step] = call.variables
        self._stack.append(call)
        self._deepest = max(self._deepest, len(self._stack))
        if not cell:
            return
        call.move = len(self._moves)
        self._moves.append((call.step, call.step))
        self._moving.append(call)
        if not self._maze.is_floor(cell):
            call.reject = kinds.REJECT_WALL if self._maze.holds(cell) else kinds.REJECT_OUTSIDE
        elif self._on_path.get(cell) or (cell in self._marked and cell not in self._fresh):
            call.reject = kinds.REJECT_MARKED
        else:
            self._visit(call)
            self._test_exit(cell)

    def _visit(self, call: _Call) -> None:
        assert call.cell
        self._kinds[call.step], call.reject, self._last_visit = kinds.VISIT, 0, call.step
        self._on_path[call.cell] = self._on_path.get(call.cell, 0) + 1
        self._fresh.discard(call.cell)

    def _goes_on(self, call: _Call) -> None:
        if call.reject:
            self._visit(call)

    def _test_exit(self, cell: Cell) -> None:
        if cell in self._exits:
            self._add(kinds.ARRIVE, cell=cell)
            self._arrivals += 1
            if not self._path:
                self._path.extend(self._spots[call.step] for call in self._moving)

    def _return(self, record: Record) -> None:
        if self._passed == len(self._stack):
            self._to_pass, self._passed = self._to_pass - 1, 0
        call, line, outcome = self._stack.pop(), record.number(1), record.text(3)
        self._details.results[call.step] = "" if outcome == "raised" else record.text(2, 60)
        if not call.cell:
            self._add(kinds.END, line)
            self._searched |= (
                bool(self._moves) and not self._moving and call.step < self._moves[0][0]
            )
            return
        self._moving.pop()
        if call.reject:
            step = self._add(call.reject, line, call.cell)
            self._add(kinds.END, line, call.cell)
        else:
            self._on_path[call.cell] -= 1
            step = self._add(kinds.RETURN if outcome == "yes" else kinds.BACKTRACK, line, call.cell)
            if outcome != "no" and self._arrivals > call.arrivals:
                self._unwound.append(step)
        self._moves[call.move] = call.step, step
        self._searched = not self._moving

    def _mark(self, cell: Cell, marks: bool) -> None:
        if not self._maze.holds(cell):
            return
        if self._moving and self._moving[-1].cell == cell:
            self._goes_on(self._moving[-1])
        elif marks:
            self._fresh.add(cell)
        (self._marked.add if marks else self._marked.discard)(cell)
        self._add(kinds.MARK if marks else kinds.UNMARK, cell=cell)

    def _take(self, record: Record) -> None:
        cell, line = record.cell(2, self._known.origin), record.number(1)
        seen = kinds.REJECT_WALL if self._maze.holds(cell) else kinds.REJECT_OUTSIDE
        step = self._add(kinds.TAKE if self._maze.is_floor(cell) else seen, line, cell)
        self._moves.append((step, step))
        self._test_exit(cell)

    def _finish(self, ending: Ending | None) -> Trace:
        remark = None
        if ending:
            line = ending.line or self._details.lines[-1]
            ending = ending._replace(line=line, where=self._known.program.line_name(line))
            stop = self._add(kinds.STOP, ending.line)
            cause = "raised" if ending.kind == "exception" and ending.on_purpose else ending.kind
            remark = Remark(stop, ending.message, ending.kind != "exit", cause)
        # A search that stops at the exit succeeds on its way back, whatever its calls return.
        for step in self._unwound:
            stops = self._arrivals == 1 and step > self._last_visit
            if stops or self._arrivals > 1:
                self._kinds[step] = kinds.RETURN if stops else kinds.BACKTRACK
        steps = bytes(self._kinds)
        effects = bytearray(256)
        effects[kinds.MARK], effects[kinds.UNMARK] = kinds.MARKS, kinds.UNMARKS
        return Trace(
            self._maze,
            self._exits,
            steps,
            self._spots,
            steps.translate(effects),
            self._path,
            self._deepest,
            complete=not ending or ending.kind not in LIMITS,
            counts_paths=self._arrivals > 1,
            on_board=bool(self._known.maze),
            details=self._details,
            remark=self._slip or remark,
        )
