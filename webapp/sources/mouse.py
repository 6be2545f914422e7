"""The mouse that a built-in solver steers. It records all that it is told to do.

Here a cell is a number, its spot, and a direction is what a move adds to it.
"""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from struct import Struct

from webapp.maze.directions import ways_of
from webapp.maze.maze import Maze
from webapp.maze.shortest import offset
from webapp.messages import Message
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

_REJECTS = {SEES_OUTSIDE: REJECT_OUTSIDE, SEES_WALL: REJECT_WALL, SEES_MARKED: REJECT_MARKED}


def packed(spots: list[int]) -> "array[int]":
    """Twice as fast as `array("I", spots)`."""
    return array("I", Struct(f"{len(spots)}I").pack(*spots))


class Spent(Exception):
    """The mouse has made as many moves as a trace may hold."""


class Mouse:
    __slots__ = (
        "_grid", "_left_behind", "_marked", "_max_depth", "_moves_left", "_parents", "_path",
        "_stops_at_exit", "deepest", "entrance", "exits", "first_path", "kinds",
        "marks_on_entering", "order", "spots",
    )  # fmt: skip

    def __init__(self, maze: Maze, rule: Rule, order: str, border: bool, moves: int) -> None:
        self.entrance = maze.spot(maze.entrance)
        self.order = [offset(maze, way) for way in ways_of(order)]
        self._stops_at_exit = rule.stops_at_exit
        self.kinds, self.spots = [START], [self.entrance]
        self._moves_left, self.deepest = moves, 0
        self.first_path = array("I")
        self.marks_on_entering = True
        # For each spot, what a look at it would see.
        self._grid = list(maze.ringed(SEES_OPEN, SEES_WALL, SEES_OUTSIDE))
        self.exits = frozenset(map(maze.spot, maze.exits(border)))
        self._marked = SEES_MARKED if rule.marks else SEES_OPEN
        self._left_behind = SEES_OPEN if rule.unmarks else self._marked
        self._max_depth = rule.max_depth
        self._path: list[int] = []
        self._parents: dict[int, int] = {}

    def sees_open(self, cell: int) -> bool:
        """Look at a neighbour."""
        self.kinds.append(seen := self._grid[cell])
        self.spots.append(cell)
        return seen == SEES_OPEN

    def arrive(self, cell: int) -> bool:
        """Count a path, and say whether the search ends with it.

        Entering or taking a cell records a test for the exit, which now turns out to say yes.
        """
        self.kinds[-1] = ARRIVE
        if not self.first_path:
            self.first_path = packed(self._path or self._follow_parents(cell))
        return self._stops_at_exit

    # For a solver that backtracks:

    def enter_and_mark(self, cell: int) -> None:
        if not self._moves_left:
            raise Spent
        self._moves_left -= 1
        self.spots.append(cell)
        if len(self._path) == self.deepest:
            if self.deepest == self._max_depth:
                self.kinds.append(OVERFLOW)
                raise RecursionError
            self.deepest += 1
        self.kinds.append(VISIT)
        self.kinds.append(TEST)
        self.spots.append(cell)
        self._path.append(cell)
        self._grid[cell] = self._marked

    def enter(self, cell: int) -> None:
        self.enter_and_mark(cell)
        self._grid[cell], self.marks_on_entering = SEES_OPEN, False

    def mark(self, cell: int) -> None:
        if self._marked == SEES_MARKED:
            self._grid[cell] = SEES_MARKED
            self.kinds.append(MARK)
            self.spots.append(cell)

    def is_sent_back(self, cell: int) -> bool:
        """Whether a base case rejects the call: outside, wall or marked."""
        seen = self._grid[cell]
        if seen == SEES_OPEN:
            return False
        self.kinds.append(_REJECTS[seen])
        self.spots.append(cell)
        return True

    def give_up(self, cell: int) -> bool:
        """Backtrack, and unmark the cell if the rule says so."""
        if not self._moves_left:
            raise Spent
        self._moves_left -= 1
        self.kinds.append(BACKTRACK)
        self.spots.append(self._path.pop())
        self._grid[cell] = self._left_behind
        return False

    def succeed(self, cell: int) -> bool:
        self.kinds.append(RETURN)
        self.spots.append(cell)
        return True

    # For a solver with a frontier:

    def mark_and_add(self, cell: int, parent: int = 0) -> int:
        self._grid[cell], self._parents[cell] = SEES_MARKED, parent
        self.kinds.append(ADD)
        self.spots.append(cell)
        return cell

    def take(self, cell: int) -> int:
        self.kinds += TAKE, TEST
        self.spots += cell, cell
        return cell

    def forget(self) -> None:
        """A recursive function refers to itself, so all this would wait for the collector."""
        for working in self.kinds, self.spots, self._grid, self._path:
            working.clear()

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
    listings: str = ""
    """Another solver's name, if they share their listings."""
