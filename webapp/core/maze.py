"""The maze: an immutable grid of walls with an entrance and an exit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.core.messages import InputError, Message

Cell = tuple[int, int]
"""(row, col), from 0."""

MAX_SIDE = 255

DIRECTIONS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
OPPOSITE = {"R": "L", "D": "U", "L": "R", "U": "D"}
DIRECTION_NAMES = {
    "R": Message("right"),
    "D": Message("down"),
    "L": Message("left"),
    "U": Message("up"),
}


def neighbour(cell: Cell, direction: str) -> Cell:
    down, right = DIRECTIONS[direction]
    return cell[0] + down, cell[1] + right


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise InputError(
            "A maze of %(rows)s×%(cols)s cells is past the limit: "
            "each side must have 1 to %(limit)s cells.",
            rows=rows,
            cols=cols,
            limit=MAX_SIDE,
        )


@dataclass(frozen=True)
class Maze:
    rows: int
    cols: int
    walls: bytes
    """One byte a cell, row after row: 1 for a wall, 0 for floor."""
    entrance: Cell
    exit: Cell

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        ends = (Message("entrance"), self.entrance), (Message("exit"), self.exit)
        for name, cell in ends:
            if not self.holds(cell):
                raise InputError("The %(end)s %(cell)s is outside the maze.", end=name, cell=cell)
            if not self.is_floor(cell):
                raise InputError("The %(end)s %(cell)s is on a wall.", end=name, cell=cell)

    @classmethod
    def from_rows(cls, rows: Sequence[str], entrance: Cell, exit: Cell) -> "Maze":
        """A maze from rows of equal length in which `#` is a wall."""
        walls = bytes(symbol == "#" for row in rows for symbol in row)
        return cls(len(rows), len(rows[0]), walls, entrance, exit)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def is_floor(self, cell: Cell) -> bool:
        return self.holds(cell) and not self.walls[self.index(cell)]

    def floor_around(self, cell: Cell) -> list[Cell]:
        around = (neighbour(cell, direction) for direction in DIRECTIONS)
        return [other for other in around if self.is_floor(other)]

    def index(self, cell: Cell) -> int:
        """Where `cell` is in `walls`, and in every other array of one entry a cell."""
        return cell[0] * self.cols + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.cols)

    def wall_rows(self) -> Iterator[bytes]:
        for start in range(0, len(self.walls), self.cols):
            yield self.walls[start : start + self.cols]


LESSON_MAZE = Maze.from_rows(
    [
        "#######",
        "#.....#",
        "#.#.#.#",
        "#..#.##",
        "##.#.##",
        "#.....#",
        "#######",
    ],
    entrance=(1, 1),
    exit=(5, 5),
)
"""The maze of the original lesson, caterpillar's "Algorithm Gossip"."""
