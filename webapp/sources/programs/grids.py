"""The grids of symbols that a program has, any of which may be its maze."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.maze.maze import MAX_SIDE
from webapp.sources.programs.forms import Form, Rows
from webapp.sources.programs.records import Record

_MAX_SYMBOLS = 7
MAZE_NAME = re.compile("maze|grid|board|lab|map|mat|field", re.IGNORECASE)


class Grid(NamedTuple):
    literal: int | None
    place: str
    """The number of its line, or the name of its file."""
    name: str
    rows: Rows
    form: Form | None = None
    is_overwritten: bool = False
    """For one that is computed: whether other mazes are written into it."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.rows))

    @property
    def size(self) -> Cell:
        return len(self.rows), len(self.rows[0])

    def is_padded(self, exit: Cell) -> bool:
        """Whether it may be an array that is larger than the maze in it."""
        edges = self.rows[-1], [row[-1] for row in self.rows]
        return any(
            set(edge) <= {"0", "false", "False"} and at < side - 1
            for edge, at, side in zip(edges, exit, self.size, strict=True)
        )

    def at(self, cell: Cell) -> str | None:
        inside = 0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])
        return self.rows[cell[0]][cell[1]] if inside else None

    def find(self, symbol: str) -> Cell:
        return divmod(list(chain.from_iterable(self.rows)).index(symbol), len(self.rows[0]))

    def filled(self, symbol: str) -> Rows:
        """With `symbol` everywhere but on what may be the markers of the ends."""
        singles = {s for s, count in self.counts.items() if count == 1 and len(self.counts) > 2}
        return [[old if old in singles else symbol for old in row] for row in self.rows]


def grids_in(records: list[Record], are_literals: bool) -> list[Grid]:
    grids = []
    for number, record in enumerate(records[:30]):
        cells, rows = record.texts(4), record.number(3)
        cols = len(cells) // rows if rows > 0 else 0
        if 0 < cols <= MAX_SIDE and rows <= MAX_SIDE:
            table = [cells[at * cols : (at + 1) * cols] for at in range(rows)]
            grids.append(
                Grid(number if are_literals else None, record.text(1), record.text(2), table)
            )
    return grids


def could_be_maze(grid: Grid) -> bool:
    counts, narrow = grid.counts, min(len(grid.rows), len(grid.rows[0])) == 2
    if "" in counts or len(counts) > _MAX_SYMBOLS:
        return False
    is_open_room = not narrow and set(counts) in ({"True"}, {"true"})
    if MAZE_NAME.search(grid.name) or is_open_room:
        return True
    moves = narrow and ("-1" in counts or len(grid.rows) == len(grid.rows[0]))
    return (
        len(counts) > 1
        and not moves
        and sum(count for _, count in counts.most_common(2)) * 2 > counts.total()
    )
