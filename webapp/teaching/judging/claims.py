"""What an answer claims, and the runs by which a way to read answers is tested."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise, product
from typing import NamedTuple, Protocol

from webapp.maze.directions import DIRECTIONS, Cell, neighbour, way_between
from webapp.maze.maze import Maze
from webapp.messages import Message
from webapp.sources.programs.walks import Walk

Steps = Sequence[Cell] | Sequence[str]
"""A path as the program gives it: cells, or directions."""
_TRANSPOSED = {"U": "L", "L": "U", "D": "R", "R": "D"}
WANTS_THE_BEST = re.compile(r"short|best|optim|\bmin|_min|long(?:er|est)|limit|max_|最短", re.I)


class Sample(NamedTuple):
    """A run on one maze."""

    maze: Maze
    exits: frozenset[Cell]
    walk: Walk
    ways: tuple[str, ...] = tuple(DIRECTIONS)
    """The moves that the mouse may make."""


class Samples(NamedTuple):
    """Runs on mazes whose right answers nobody could dispute."""

    corridor: Sample
    other_corridor: Sample
    dead_ends: Sample
    two_routes: Sample
    sealed_exit: Sample
    other_sealed_exit: Sample
    sealed_entrance: Sample

    @property
    def solvable(self) -> tuple[Sample, ...]:
        return self[:4]

    @property
    def sealed(self) -> tuple[Sample, ...]:
        return self[4:]


class Claim(NamedTuple):
    found: bool | None
    """None if it does not say."""
    total: int | None = None
    """How many paths, if the program lists or counts them all."""
    paths: Sequence[list[Cell]] = ()
    cells: int | None = None
    """How long its path is, if it says only that."""
    flaw: Message | None = None


class Reader(Protocol):
    @property
    def name(self) -> Message:
        """Such as "the path that it prints"."""

    def claim(self, run: Sample) -> Claim | None: ...


class Spelling(NamedTuple):
    """How a program writes a path."""

    origin: int = 0
    swapped: bool = False
    backwards: bool = False
    """For directions: whether the last is listed first."""

    def path(self, steps: Steps, run: Sample) -> list[Cell]:
        """From the entrance, whichever way the program lists it, and with or without its ends."""
        entrance, exits = run.maze.entrance, run.exits
        pairs = [step for step in steps if isinstance(step, tuple)]
        if not pairs:
            ways = [_TRANSPOSED[way] if self.swapped else way for way in map(str, steps)]
            return list(
                accumulate(ways[:: -1 if self.backwards else 1], neighbour, initial=entrance)
            )
        turned = [pair[::-1] if self.swapped else pair for pair, _ in groupby(pairs)]
        cells = [(row - self.origin, col - self.origin) for row, col in turned]
        if cells[-1] == entrance or (cells[0] in exits and cells[-1] not in exits):
            cells.reverse()
        if cells[0] != entrance:
            cells.insert(0, entrance)
        beside = [cell for cell in sorted(exits) if way_between(cells[-1], cell)]
        return cells if cells[-1] in exits else cells + beside[:1]


def spelling_of(given: Sequence[tuple[Sequence[Steps], Sample]]) -> Spelling | None:
    """The first in which each of these runs gives paths, and only true ones."""
    for spelling in map(Spelling._make, product([0, 1], [False, True], [False, True])):
        if all(
            paths and all(is_path(spelling.path(p, run), run) for p in paths)
            for paths, run in given
        ):
            return spelling
    return None


def is_path(cells: list[Cell], run: Sample) -> bool:
    steps_are_moves = all(way_between(a, b) in run.ways for a, b in pairwise(cells))
    return steps_are_moves and all(map(run.maze.is_floor, cells)) and cells[-1] in run.exits
