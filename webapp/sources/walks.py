"""Which variables hold a program's position, and the moves that its search makes in one maze."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webapp.maze.directions import Cell, way_between
from webapp.running.events import Pair
from webapp.running.jobs import Watch
from webapp.running.outcome import Move, Outcome, Search


@dataclass
class Walk:
    moves: list[Move]
    is_loop: bool
    has_returned: bool
    has_succeeded: bool | None = None

    @cached_property
    def went_on_from(self) -> set[Cell]:
        return {self.moves[move.parent].at for move in self.moves if move.parent >= 0}

    @cached_property
    def cells(self) -> list[Cell]:
        return [move.at for move in self.moves]

    @property
    def entered(self) -> set[Cell]:
        """The cells that the search stood on. A call that goes no further may only have looked."""
        return set(self.cells) if self.is_loop else self.went_on_from

    @property
    def jumps(self) -> bool:
        """Whether a call makes another for a cell that is not its neighbour."""
        calls = ((self.moves[parent].at, cell) for cell, parent in self.moves if parent >= 0)
        return any(a != b and not way_between(a, b) for a, b in calls)


class Mouse(NamedTuple):
    """Where a program keeps its position.

    This is used to explain a verdict and to draw the replay.
    """

    watch: Watch
    """The two watched integers: the row, and then the column."""
    origin: Cell = 0, 0
    """The program's coordinates for the top-left cell, such as (1, 1)."""
    search: int = 0
    """How many searches of other mazes come before the search of the test case's maze."""
    searches: int = 1
    """How many searches there are in one run."""
    skips_entrance: bool = False
    """Whether the loop takes its next cell at the end of its body, so never takes the entrance."""
    is_sure: bool = False
    """Whether these integers were seen to follow corridors.

    Only then can the moves alone fail a program.
    """

    def cell(self, at: Pair) -> Cell:
        return at[0] - self.origin[0], at[1] - self.origin[1]

    def walk_in(self, outcome: Outcome, entrance: Cell | None = None) -> Walk | None:
        """The moves of the search of this maze.

        None unless there is one, and it starts at `entrance`.
        """
        if not self.search < len(outcome.searches) <= self.searches:
            return None
        search: Search = outcome.searches[self.search]
        moves = [Move(self.cell(at), parent) for at, parent in search.moves]
        if self.skips_entrance and entrance:
            moves.insert(0, Move(entrance, -1))
        starts_there = entrance in (None, moves[0].at)
        walk = Walk(moves, search.is_loop, search.has_returned, search.has_succeeded)
        return walk if starts_there else None
