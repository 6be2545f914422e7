"""The mouse that a built-in solver steers. It records all that it is told to do.

Here a cell is a number, its spot, and a direction is what a move adds to it.
"""

from array import array
from collections.abc import Callable
from dataclasses import dataclass

from webapp.maze.directions import ways_of
from webapp.maze.maze import Maze
from webapp.maze.shortest import offset
from webapp.messages import Message
from webapp.pace import breathe
from webapp.replay.trace import (
    ADD,
    ARRIVE,
    BACKTRACK,
    CALLS,
    MARK,
    OVERFLOW,
    REJECT_MARKED,
    REJECT_OUTSIDE,
    REJECT_WALL,
    RETURN,
    SEES_MARKED,
    SEES_OPEN,
    SEES_OUTSIDE,
    SEES_WALL,
    START,
    TAKE,
    TEST,
    VISIT,
)
from webapp.sources.rules import Rule

_LAP = 250
"""Moves between two pauses. Python counts faster below 256."""
_REJECTS = {SEES_OUTSIDE: REJECT_OUTSIDE, SEES_WALL: REJECT_WALL, SEES_MARKED: REJECT_MARKED}


class Spent(Exception):
    """The mouse has made as many moves as a trace may hold."""


class Mouse:
    __slots__ = (
        "_entered", "_grid", "_kinds", "_lap_left", "_left_behind", "_marked", "_max_depth",
        "_moves_left", "_packed_kinds", "_packed_spots", "_parents", "_path", "_spots",
        "_stops_at_exit", "deepest", "entrance", "exits", "first_path", "order",
    )  # fmt: skip

    def __init__(
        self, maze: Maze, rule: Rule, order: str, border: bool, moves: int, marks_on_entering: bool
    ) -> None:
        self.entrance = maze.spot(maze.entrance)
        self.order = [offset(maze, way) for way in ways_of(order)]
        self._stops_at_exit = rule.stops_at_exit
        self._kinds, self._spots = [START], [self.entrance]
        self._moves_left, self._lap_left, self.deepest = moves, 0, 0
        self._packed_kinds, self._packed_spots = bytearray(), array("I")
        self.first_path = array("I")
        # For each spot, what a look at it would see.
        self._grid = list(maze.ringed(SEES_OPEN, SEES_WALL, SEES_OUTSIDE))
        self.exits = frozenset(map(maze.spot, maze.exits(border)))
        self._marked = SEES_MARKED if rule.marks else SEES_OPEN
        self._entered = self._marked if marks_on_entering else SEES_OPEN
        self._left_behind = SEES_OPEN if rule.unmarks else self._marked
        self._max_depth = rule.max_depth
        self._path: list[int] = []
        self._parents: dict[int, int] = {}

    def sees_open(self, cell: int) -> bool:
        """Look at a neighbour."""
        self._kinds.append(seen := self._grid[cell])
        self._spots.append(cell)
        return seen == SEES_OPEN

    def arrive(self, cell: int) -> bool:
        """Count a path, and say whether the search ends with it.

        Entering or taking a cell records a test for the exit, which now turns out to say yes.
        """
        self._kinds[-1] = ARRIVE
        if not self.first_path:
            self.first_path = array("I", self._path or self._follow_parents(cell))
        return self._stops_at_exit

    # For a solver that backtracks:

    def enter(self, cell: int) -> None:
        """Go to a cell, and mark it if the solver `marks_on_entering`."""
        self._lap_left = (self._lap_left or self._next_lap()) - 1
        self._spots.append(cell)
        if len(self._path) == self.deepest:
            if self.deepest == self._max_depth:
                self._kinds.append(OVERFLOW)
                raise RecursionError
            self.deepest += 1
        self._kinds.append(VISIT)
        self._kinds.append(TEST)
        self._spots.append(cell)
        self._path.append(cell)
        self._grid[cell] = self._entered

    def mark(self, cell: int) -> None:
        if self._marked == SEES_MARKED:
            self._grid[cell] = SEES_MARKED
            self._kinds.append(MARK)
            self._spots.append(cell)

    def is_sent_back(self, cell: int) -> bool:
        """Whether a base case rejects the call: outside, wall or marked."""
        seen = self._grid[cell]
        if seen == SEES_OPEN:
            return False
        self._kinds.append(_REJECTS[seen])
        self._spots.append(cell)
        return True

    def give_up(self, cell: int) -> bool:
        """Backtrack, and unmark the cell if the rule says so."""
        self._lap_left = (self._lap_left or self._next_lap()) - 1
        self._kinds.append(BACKTRACK)
        self._spots.append(self._path.pop())
        self._grid[cell] = self._left_behind
        return False

    def succeed(self, cell: int) -> bool:
        self._kinds.append(RETURN)
        self._spots.append(cell)
        return True

    # For a solver with a frontier:

    def mark_and_add(self, cell: int, parent: int = 0) -> int:
        self._grid[cell], self._parents[cell] = SEES_MARKED, parent
        self._kinds.append(ADD)
        self._spots.append(cell)
        return cell

    def take(self, cell: int) -> int:
        self._lap_left = (self._lap_left or self._pack()) - 1
        self._kinds += TAKE, TEST
        self._spots += cell, cell
        return cell

    # For whoever sent the mouse in:

    def hand_over(self) -> tuple[bytearray, "array[int]"]:
        """The kind and the spot of every step."""
        self._pack()
        steps = self._packed_kinds, self._packed_spots
        # A recursive function refers to itself, so all this would wait for the collector.
        del self._packed_kinds, self._packed_spots, self._grid, self._path
        return steps

    def _next_lap(self) -> int:
        """How many more moves may be made before the next pause."""
        if not self._moves_left:
            raise Spent
        lap = min(self._pack(), self._moves_left)
        self._moves_left -= lap
        return lap

    def _pack(self) -> int:
        """Lists are the quickest to add to, but take ten times the memory of arrays."""
        self._packed_kinds += bytearray(self._kinds)
        self._packed_spots.fromlist(self._spots)
        self._kinds.clear()
        self._spots.clear()
        breathe()
        return _LAP

    def _follow_parents(self, cell: int) -> list[int]:
        path = [cell]
        while self._parents[path[-1]]:
            path.append(self._parents[path[-1]])
        return path[::-1]


@dataclass(frozen=True)
class Solver:
    """What a file in `solvers/` offers. Its listings are in the .jinja file of the same name."""

    name: str
    title: Message
    summary: Message
    rank: int
    """Its place in the list of solvers."""
    run: Callable[[Mouse], object]
    memory: str = CALLS
    follows_rules: bool = True
    marks_on_entering: bool = True
    listings: str = ""
    """Another solver's name, if they share their listings."""
