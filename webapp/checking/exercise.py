"""An exercise: how a case goes into a program, and what must come out.

docs/exercises.md describes each key. `formats/exercise_file.py` reads and validates them.
"""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from string import Template

from webapp.checking.call_text import split_call
from webapp.maze.directions import DEFAULT_ORDER, Cell
from webapp.maze.maze import Maze
from webapp.messages import Message
from webapp.running.program import File

MAX_CASES = 500
MAX_SIDE = 12
"""The longest side of a test maze, when the exercise does not fix the size."""
SIDES = "top", "bottom", "left", "right"
REQUIREMENTS = {
    "recursion": Message("recursion"),
    "no-loops": Message("no loops"),
    "order": Message("the order of directions"),
    "all-paths": Message("all paths"),
    "shortest": Message("a shortest path"),
}
PLACEHOLDERS = (
    "grid", "rows", "cols", "entrance_row", "entrance_col", "exit_row", "exit_col", "wall_count",
    "walls",
)  # fmt: skip
CALL_PLACEHOLDERS = (*PLACEHOLDERS[1:-1], "array", "zeros")
"""`$zeros` is a table of the maze's size that holds 0, for a function that is given its marks."""


class Kind(Enum):
    SAME = "same"
    ANY_ORDER = "any-order"
    YES_NO = "yes-no"
    PATH = "path"
    ALL_PATHS = "all-paths"
    COUNT = "count"
    LENGTH = "length"
    DRAWING = "drawing"

    @property
    def is_about_the_maze(self) -> bool:
        """Whether the maze itself says what is right, so that no solution is needed."""
        return self not in (Kind.SAME, Kind.ANY_ORDER)


class Sizes(Enum):
    ANY = "any"
    SQUARE = "square"


class Ends(Enum):
    CORNERS = "corners"
    ANYWHERE = "anywhere"
    GAPS = "gaps"
    ANY_EDGE = "any-edge"


@dataclass(frozen=True)
class Case:
    """One test case: a `call`; or `input`, `arguments` and `files`; or a `maze`."""

    call: str = ""
    input: str = ""
    arguments: tuple[str, ...] = ()
    files: tuple[File, ...] = ()
    maze: Maze | None = None
    expect: str | None = None
    part: str = ""
    hidden: bool = False
    is_derived: bool = False
    """Whether this case is a recursive call that the solution makes on another case."""

    @property
    def function(self) -> str:
        """The function that `call` tests; empty for a maze, or for a run of the whole program."""
        return split_call(self.call).function


@dataclass(frozen=True)
class MazeCases:
    """The table `[maze]`: which mazes are tried, and how each is written for the program."""

    call: str = ""
    input: str = ""
    arguments: tuple[str, ...] = ()
    files: tuple[File, ...] = ()
    """`call`, `input`, `arguments` and `files` are templates.

    If the program opens a file that does not exist, it gets the first of `files`.
    """
    table: str = ""
    """The variable that holds the maze, if the maze is written in the code."""
    function: str = ""
    """The function at whose first call a computed `table` is overwritten.

    With the prefix `loop in `, that happens when the function's loop takes its first cell.
    """
    wall: str = "#"
    floor: str = "."
    separator: str = ""
    row_separator: str = "\n"
    entrance: str = ""
    exit: str = ""
    first: int = 0
    sizes: Sizes | tuple[int, int] = Sizes.ANY
    largest: int = MAX_SIDE
    """The longest side that is tried, where `sizes` leaves it open."""
    walled: tuple[str, ...] = ()
    """Which of SIDES are wall. In a file, `true` is all four."""
    ends: Ends | tuple[Cell, Cell] = Ends.CORNERS
    """The entrance and the exit. Cells count from 0 here, and from `first` in an exercise file.

    In both, -1 means the last row or column.
    """
    order: str = DEFAULT_ORDER

    @property
    def exits_at_any_edge(self) -> bool:
        return self.ends is Ends.ANY_EDGE

    @property
    def placeholders(self) -> Counter[str]:
        """How often the templates use each placeholder, by its name."""
        templates = self.call, self.input, *self.arguments, *(file.text for file in self.files)
        found = (match for each in templates for match in Template.pattern.finditer(each))
        return Counter(match["named"] or match["braced"] for match in found)


@dataclass(frozen=True)
class Answer:
    """The table `[answer]`: where the answer comes out, and how it is judged."""

    kind: Kind = Kind.SAME
    yes: str = ""
    no: str = ""
    after: str = ""
    before: str = ""
    """The answer is the text between these words."""
    function: str = ""
    variable: str = ""
    """If set, the answer is what `function` returns or `variable` holds, and not the output."""
    mark: str = ""
    """For `drawing`: the symbols of the path, with blanks between."""
    counts: str = "moves"
    """For `length`: `moves` or `cells`."""
    first: int | None = None
    """The number of the first row and column in the answer, if it differs from `maze.first`."""
    columns_first: bool = False
    """Whether a cell is written as (x, y)."""

    @property
    def is_a_value(self) -> bool:
        return bool(self.function or self.variable)


@dataclass(frozen=True)
class Exercise:
    language: str = ""
    solution: tuple[File, ...] = ()
    """The solution's files, with the main file first."""
    given: tuple[File, ...] = ()
    file: str = ""
    """The name that a student's one file of code is given, so that `given` code can import it."""
    require: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    maze: MazeCases | None = None
    answer: Answer = Answer()
    derive: bool = True
    """Whether the solution's recursive calls are cases too."""
    signatures: tuple[str, ...] = ()
    """The signatures of the functions that the cases call, taken from the solution if any."""

    @property
    def knows_maze_answers(self) -> bool:
        """Whether the right answer is known for every maze, and not only for those in `cases`."""
        return self.answer.kind.is_about_the_maze or bool(self.solution)
