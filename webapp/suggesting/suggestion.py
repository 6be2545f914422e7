"""What is taken to be true of a program: its exercise, its own maze and its mouse."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.checking import rooms
from webapp.checking.exercise import Exercise, MazeCases
from webapp.checking.inputs import LOOP_IN, maze_job
from webapp.maze import edits
from webapp.maze.coding import LESSON_CODING, Coding, coding_of
from webapp.maze.maze import Maze
from webapp.messages import Message
from webapp.running.endings import Ending
from webapp.running.jobs import Job, Rows, Watch
from webapp.running.survey import Survey
from webapp.sources.walks import Mouse
from webapp.suggesting.hints import Hints


class Question(NamedTuple):
    """A question for the user, about the one setting that we could not guess."""

    key: str
    """The key of the exercise that it asks about, such as `maze.ends`."""
    message: Message
    is_about_more_mazes: bool = False
    """Whether the exercise holds as it is, and the answer could only add mazes to it."""


class Evidence(NamedTuple):
    """What the card offers to choose from."""

    grids: tuple[str, ...] = ()
    """The program's maze files and tables, for `Corrections.grid`."""
    symbols: tuple[str, ...] = ()
    """The symbols in the program's own maze."""
    positions: tuple[Watch, ...] = ()
    functions: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    """`functions` and `variables` are the places that may hold the answer."""
    with_a_path: str = ""
    without_a_path: str = ""
    """What the program prints or returns on a simple maze with a path, and on one without."""


@dataclass(frozen=True)
class Suggestion:
    own: Job
    """The job that runs the program as the student wrote it."""
    survey: Survey
    exercise: Exercise | None = None
    """None if we found no way to give the program a maze."""
    maze: Maze | None = None
    """The program's own maze; or a maze that suits the program, if it has none."""
    mouse: Mouse | None = None
    question: Question | None = None
    """If there is a question, the exercise is only a draft."""
    grid: str = ""
    """Which of `Evidence.grids` is the program's maze."""
    own_rows: Rows = ()
    has_guessed_input: bool = False
    """Whether we guessed the program's input or arguments, as the student gave none."""
    has_own_maze: bool = False
    notes: tuple[Message, ...] = ()
    evidence: Evidence = Evidence()  # noqa: RUF009
    hints: Hints = Hints()  # noqa: RUF009
    needs_exercise: bool = False
    """Whether the program seems to solve no maze, so that no exercise can be guessed for it."""

    @property
    def error(self) -> Ending | None:
        return self.survey.error

    @property
    def spec(self) -> MazeCases | None:
        return self.exercise.maze if self.exercise else None

    @property
    def coding(self) -> Coding:
        return (self.spec and coding_of(self.spec.wall, self.spec.floor)) or LESSON_CODING

    @property
    def exits_at_any_edge(self) -> bool:
        return bool(self.spec and self.spec.exits_at_any_edge)

    @property
    def has_free_size(self) -> bool:
        return bool(self.spec and not isinstance(self.spec.sizes, tuple))

    @property
    def has_free_ends(self) -> bool:
        return bool(self.spec and rooms.has_free_ends(self.spec))

    def job_on(self, maze: Maze) -> Job:
        """The job for a maze. The program's own maze is left exactly as the student wrote it."""
        return maze_job(self.spec, maze) if self.spec and maze != self.maze else self.own

    def accepts(self, maze: Maze) -> bool:
        return maze == self.maze or bool(self.spec and rooms.allows(self.spec, maze))

    def board_for(self, maze: Maze) -> Maze:
        """The drawn maze, with its entrance and exit moved to where the program requires them."""
        if not self.spec:
            return self.maze or maze
        if self.has_free_ends or not self.has_free_size or maze == self.maze:
            return maze
        entrance, exit = (
            (max(r, 0), max(c, 0)) for r, c in rooms.usual_ends(self.spec, (maze.rows, maze.cols))
        )
        return edits.move_exit(edits.move_entrance(maze, entrance), exit)

    def asking(self, key: str, message: Message) -> "Suggestion":
        return replace(self, question=Question(key, message))


def position_name(watch: Watch) -> str:
    """The name of a watched position, as a link stores it."""
    return f"{'loop ' * watch.place.is_loop}{watch.place.function}: {watch.first}, {watch.second}"


def place_name(watch: Watch) -> str:
    """The name of a watched function or loop, as `maze.function` stores it."""
    return LOOP_IN * watch.place.is_loop + watch.place.function
