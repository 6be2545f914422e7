"""What was understood of a program: where its maze is, how it is spelled, and what the mouse is."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.maze import edits
from webapp.maze.coding import LESSON_CODING, Coding, coding_of
from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.messages import Message
from webapp.sources.programs.endings import Ending
from webapp.sources.programs.feeds import Feed
from webapp.sources.programs.forms import Ends, Rows
from webapp.sources.programs.program import Program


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
    program: Program
    feed: Feed
    syntax_error: Ending | None = None
    position: Position | None = None
    origin: Cell = 0, 0
    """What it calls the first cell."""
    skips_entrance: bool = False
    """Whether its loop takes the next cell only at its end, and so never takes the first."""
    opens_exit: bool = False
    """Whether its own maze has a wall on the exit, so that `maze` differs from it there."""
    search: int = 0
    """How many searches, of other mazes, come before the one that is followed."""
    maze: Maze | None = None
    """The program's own, or one that suits a program which has none."""
    grid: str = ""
    """Where that is: the number of a line, or the name of a file."""
    doubt: Message | None = None
    """Why it cannot be tried on other mazes, if it cannot."""
    notes: list[Message] = field(default_factory=list)
    wall: str = ""
    floor: str = ""
    markers: tuple[str, str] = "", ""
    """The symbols that it has for its entrance and its exit, if any."""
    border: bool = False
    free_size: bool = False
    free_ends: bool = False
    keeps_square: bool = False
    traits: frozenset[str] = frozenset()
    gives_values: frozenset[str] = frozenset()
    """The functions that have a `return` with a value."""
    # What the user can choose instead:
    positions: list[Position] = field(default_factory=list)
    grids: list[str] = field(default_factory=list)

    @property
    def follows(self) -> bool:
        return bool(self.position and self.maze)

    @property
    def takes_mazes(self) -> bool:
        """False if the maze is computed."""
        return bool(self.maze) and self.feed.is_open

    @property
    def coding(self) -> Coding:
        return coding_of(self.wall, self.floor) or LESSON_CODING

    def rows_of(self, maze: Maze) -> Rows:
        rows = [[self.wall if wall else self.floor for wall in row] for row in maze.wall_rows()]
        for (row, col), marker in zip((maze.entrance, maze.exit), self.markers, strict=True):
            rows[row][col] = marker or rows[row][col]
        return rows

    def job(self, mode: str, rows: Rows | None, ends: Ends | None = None) -> dict[str, object]:
        """For the runner. Without `rows`, the program keeps its own maze."""
        position = self.position
        return self.feed.job(self.program, rows, ends) | {
            "mode": mode,
            "search": self.search,
            "function": position and position.function,
            "position": position and f"{position.row}, {position.col}",
        }

    def job_on(self, mode: str, maze: Maze) -> dict[str, object]:
        # The answers to a sample's further mazes must not be read as answers to its first.
        is_cut = mode == "walk" and self.feed.form and self.feed.form.has_more
        is_own = maze == self.maze and not (self.feed.call or self.opens_exit or is_cut)
        if is_own or not self.takes_mazes:
            return self.job(mode, None)
        return self.job(mode, self.rows_of(maze), (maze.entrance, maze.exit))

    def text_of(self, maze: Maze) -> str:
        """As the program reads it, if it reads text."""
        return str(self.job_on("", self.board_for(maze))["sample"] or "") if self.maze else ""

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
