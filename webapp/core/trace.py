"""The trace: everything one solve did, in two compact arrays."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from webapp.core.maze import Cell, Maze
from webapp.core.rules import Rule

START, VISIT, BACKTRACK, RETURN, OVERFLOW = range(5)
EVENT_NAMES = "start", "visit", "backtrack", "return", "overflow"
_DEPTH_CHANGE = array("b", [0, 1, -1, -1, 0]).tobytes().ljust(256)


@dataclass(frozen=True, eq=False)
class Trace:
    """Event 0 is START, so an event's position is the number of events played so far."""

    maze: Maze
    rule: Rule
    order: str
    kinds: bytes
    cells: "array[int]"
    """The cell of each event, as `Maze.index` gives it."""
    complete: bool
    """False if the budget cut the trace."""
    path_cells: "array[int]"
    """The first path from entrance to exit, even if the trace was cut before it."""

    @property
    def last(self) -> int:
        return len(self.kinds) - 1

    @property
    def path(self) -> list[Cell]:
        return [self.maze.cell(index) for index in self.path_cells]

    @property
    def outcome(self) -> str:
        if self.kinds[-1] == OVERFLOW:
            return "overflow"
        return "found" if self.path_cells else "no-path"

    @property
    def visits(self) -> int:
        return self.kinds.count(VISIT)

    @property
    def backtracks(self) -> int:
        return self.kinds.count(BACKTRACK)

    @cached_property
    def depths(self) -> "array[int]":
        """How many calls are on the stack after each event."""
        return array("H", accumulate(array("b", self.kinds.translate(_DEPTH_CHANGE))))

    @cached_property
    def deepest(self) -> int:
        return max(self.depths)

    @cached_property
    def arrivals(self) -> "array[int]":
        """The events at which the mouse reaches the exit: one for each path found."""
        exit = self.maze.index(self.maze.exit)
        at_exit = (event for event, cell in enumerate(self.cells) if cell == exit)
        return array("I", (event for event in at_exit if self.kinds[event] == VISIT))

    def cell(self, event: int) -> Cell:
        return self.maze.cell(self.cells[event])

    def events(self) -> Iterator[tuple[str, int, int]]:
        """(kind, row, col) for every event after START."""
        for kind, index in zip(self.kinds[1:], self.cells[1:], strict=True):
            yield EVENT_NAMES[kind], *self.maze.cell(index)
