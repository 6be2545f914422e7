"""What was understood of a program: where its maze is, how it is spelled, and what the mouse is."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.maze import edits
from webapp.maze.coding import LESSON_CODING, Coding, coding_of
from webapp.maze.maze import Maze
from webapp.sources.programs.records import Ending

Rows = list[list[str]]


class Position(NamedTuple):
    function: str
    """Its qualified name; after `loop `, the function whose loop takes the cells."""
    row: str
    col: str
    """Expressions that the runner evaluates."""

    def __str__(self) -> str:
        return f"{self.function}: {self.row}, {self.col}"

    @property
    def swapped(self) -> "Position":
        return Position(self.function, self.col, self.row)


@dataclass
class Understanding:
    syntax_error: Ending | None = None
    position: Position | None = None
    maze: Maze | None = None
    """The program's own, or one that suits a function which has none."""
    literal: int | None = None
    line: int = 0
    call: str = ""
    """For a function that nothing calls: the call that we add."""
    wall: str = ""
    floor: str = ""
    markers: tuple[str, str] = "", ""
    """The symbols that it has for its entrance and its exit, if any."""
    border: bool = False
    knows_exit: bool = False
    free_size: bool = False
    free_ends: bool = False
    keeps_square: bool = False
    traits: frozenset[str] = frozenset()
    gives_values: frozenset[str] = frozenset()
    """The functions that have a `return` with a value."""
    # What the user can choose instead:
    positions: list[Position] = field(default_factory=list)
    grids: list[int] = field(default_factory=list)

    @property
    def follows(self) -> bool:
        return bool(self.position and self.maze)

    @property
    def takes_mazes(self) -> bool:
        """False if the maze comes from input, or is computed."""
        return self.follows and (self.literal is not None or bool(self.call))

    @property
    def coding(self) -> Coding:
        return coding_of(self.wall, self.floor) or LESSON_CODING

    def rows_of(self, maze: Maze) -> Rows:
        rows = [[self.wall if wall else self.floor for wall in row] for row in maze.wall_rows()]
        for (row, col), marker in zip((maze.entrance, maze.exit), self.markers, strict=True):
            rows[row][col] = marker or rows[row][col]
        return rows

    def job(self, mode: str, stdin: str, rows: Rows | None, **more: object) -> dict[str, object]:
        """For the runner. Without `rows`, the program keeps its own maze."""
        position = self.position
        return {
            "mode": mode,
            "stdin": stdin,
            "literal": self.literal if rows else None,
            "rows": rows,
            "call": self.call,
            "function": position and position.function,
            "position": position and f"{position.row}, {position.col}",
            **more,
        }

    def rows_for(self, maze: Maze) -> Rows | None:
        own = maze == self.maze and not self.call
        return None if own or not self.takes_mazes else self.rows_of(maze)

    def board_for(self, maze: Maze) -> Maze:
        """The maze that it runs on when `maze` is drawn. Its ends may not be free to move."""
        if not self.takes_mazes:
            return self.maze or maze
        if self.free_size and not self.free_ends and not self.accepts(maze):
            entrance, exit = self.ends_at(maze.rows, maze.cols)
            return edits.move_exit(edits.move_entrance(maze, entrance), exit)
        return maze

    def accepts(self, maze: Maze) -> bool:
        """Whether the program can be expected to find its ends in this maze."""
        own = self.maze
        if not own or not self.takes_mazes:
            return maze == own
        if (maze.rows, maze.cols) != (own.rows, own.cols):
            square = maze.rows == maze.cols or not self.keeps_square
            if not (self.free_size and square and min(maze.rows, maze.cols) > 1):
                return False
        ends = self.ends_at(maze.rows, maze.cols)
        return self.free_ends or (
            maze.entrance == ends[0] and (self.border or maze.exit == ends[1])
        )

    def ends_at(self, rows: int, cols: int) -> list[tuple[int, int]]:
        """Its ends in a maze of this size: each stays as far from its nearer side."""
        own = self.maze
        assert own

        def moved(at: int, old: int, new: int) -> int:
            return max(0, min(at if 2 * at < old - 1 else at + new - old, new - 1))

        ends = own.entrance, own.exit
        return [(moved(row, own.rows, rows), moved(col, own.cols, cols)) for row, col in ends]
