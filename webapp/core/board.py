"""What each cell looks like after any event, as one byte a cell."""

from webapp.core.calls import Calls
from webapp.core.maze import OPPOSITE
from webapp.core.rules import Rule
from webapp.core.solver import FLOOR, MARKED, WALL
from webapp.core.trace import BACKTRACK, RETURN, VISIT, Trace

TOWARDS = {"R": 1, "D": 2, "L": 4, "U": 8}
"""The bit for the side on which the path came into a cell."""
ON_PATH, GAVE_UP, FINAL = 16, 32, 64

HEAT_LEVELS = 1, 2, 5, 20, 100, 1000
"""A cell visited at least this often has heat 1, 2, 3..."""


class Layer:
    """A byte for each cell over time: what each event writes, plus checkpoints to seek by."""

    def __init__(self, trace: Trace, writes: bytearray) -> None:
        self._cells, self._writes = trace.cells, writes
        size = len(trace.maze.walls)
        # Spaced so that the checkpoints take at most 6 bytes an event.
        self._interval = max(256, size // 6)
        self._checkpoints = [bytes(size)]
        for event in range(0, trace.last - self._interval + 1, self._interval):
            self._checkpoints.append(
                self._advance(self._checkpoints[-1], event, event + self._interval)
            )

    def at(self, event: int, known: tuple[int, bytes] | None = None) -> bytes:
        """The cells after `event`. A `known` (event, cells) just before it saves work."""
        checkpoint, past = divmod(event, self._interval)
        if known and 0 <= event - known[0] <= past:
            return self._advance(known[1], known[0], event)
        return self._advance(self._checkpoints[checkpoint], event - past, event)

    def _advance(self, cells: bytes, start: int, stop: int) -> bytes:
        changed, span = bytearray(cells), slice(start + 1, stop + 1)
        for cell, value in zip(self._cells[span], self._writes[span], strict=True):
            changed[cell] = value
        return bytes(changed)


def marks_layer(calls: Calls) -> Layer:
    """The current path, the cells given up and the final path."""
    trace = calls.trace
    entered = [ON_PATH | TOWARDS[OPPOSITE[letter]] for letter in trace.order] + [ON_PATH]
    table = bytearray(256)
    for rank, mark in enumerate(entered):
        for kind, value in (VISIT, mark), (BACKTRACK, GAVE_UP), (RETURN, mark | FINAL):
            table[8 * kind + rank] = value
    # As long numbers, kinds and ranks are paired up for all events at once.
    pairs = 8 * int.from_bytes(trace.kinds) + int.from_bytes(calls.rank)
    writes = bytearray(pairs.to_bytes(len(trace.kinds)).translate(table))
    if not trace.rule.marks:
        # The path can cross itself, so a cell keeps the marks that it has.
        board = bytearray(len(trace.maze.walls))
        for event, cell in enumerate(trace.cells):
            if writes[event] != GAVE_UP:
                writes[event] = board[cell] = board[cell] | writes[event]
    return Layer(trace, writes)


def heat_layer(trace: Trace) -> Layer:
    """How often each cell has been visited, as a level of HEAT_LEVELS."""
    size = len(trace.maze.walls)
    visits, heat, writes = [0] * size, bytearray(size), bytearray()
    for kind, cell in zip(trace.kinds, trace.cells, strict=True):
        if kind == VISIT:
            visits[cell] += 1
            heat[cell] += visits[cell] in HEAT_LEVELS
        writes.append(heat[cell])
    return Layer(trace, writes)


def as_array(walls: bytes, marks: bytes, rule: Rule) -> bytes:
    """The same cells as the program holds them: 0 floor, 1 marked, 2 wall."""
    marked = rule.marks * (ON_PATH if rule.unmarks else ON_PATH | GAVE_UP)
    return bytes(
        WALL if wall else MARKED if mark & marked else FLOOR
        for wall, mark in zip(walls, marks, strict=True)
    )
