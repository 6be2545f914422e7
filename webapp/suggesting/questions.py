"""The questions that are asked when a guess is not sure enough to judge a program by."""

from dataclasses import replace
from itertools import product

from webapp.checking import rooms
from webapp.checking.exercise import Answer, Ends, MazeCases
from webapp.checking.families import families, usual_carver
from webapp.checking.inputs import maze_job, rows_of
from webapp.checking.routes import Routes
from webapp.maze.directions import DEFAULT_ORDER, Cell
from webapp.messages import Message
from webapp.running.endings import UNAVAILABLE, Cause
from webapp.running.events import Seen
from webapp.running.outcome import Outcome
from webapp.suggesting.lab import Lab
from webapp.suggesting.layouts import Layout
from webapp.suggesting.plain_runs import PlainRuns, Run
from webapp.suggesting.positions import leaps_along
from webapp.suggesting.suggestion import Question

NEEDS_INPUT = Question(
    "maze.input",
    Message(
        "Your program reads input or arguments. With those that we tried, it gave no answer that "
        "we could read. Tell us what input or arguments your program needs."
    ),
)
_CHANGES_A_CELL = Message(
    "Your program changes the cell %(cell)s of its maze before the search starts, so we cannot "
    "test it on other mazes. Write that cell's value directly in the maze's table, and remove the "
    "line that changes it."
)
_BUILDS_ITS_MAZE = Question(
    "maze.table",
    Message(
        "Your program builds its maze while it runs, and we could not replace that maze with our "
        "test mazes. Write the maze as a table in the code, or make the program read it from a "
        "file or from input."
    ),
)
_LEAPS = Question(
    "",
    Message(
        "Your program seems to move several cells at a time. We can only check a mouse that moves "
        "one cell at a time."
    ),
)
_CLOSE_ENDS = Question(
    "maze.ends",
    Message(
        "The entrance and the exit seem to be only a step or two apart, which shows us little of "
        "how your program works. Use a maze in which they are further apart, or correct them here."
    ),
)
_SEVERAL_SEARCHES = Question(
    "maze.input",
    Message(
        "Your program searches more than once each time it runs, so we cannot tell which answer "
        "belongs to which maze. Give it an input that has only one maze, or leave only one search "
        "in its code."
    ),
)
_MAZE_IS_NOT_USED = Question(
    "maze.wall",
    Message(
        "We could not see your program follow the mazes that we gave it. Check the symbols for "
        "wall and floor, and how your program reads a maze. If those are right, run the program "
        "and look at where its search stops."
    ),
)
_WHICH_EXIT = Question(
    "maze.ends",
    Message(
        "We could not tell which cell your program uses as the exit. If a symbol marks the exit, "
        "choose that symbol. Otherwise give the exit's row and column, or drag the cheese to that "
        "cell on the board."
    ),
)
_OWN_MAZE_DIFFERS = Question(
    "maze.ends",
    Message(
        "Your program's answer on its own maze does not agree with its answers on our mazes. It "
        "may use another entrance or exit than the one shown here. Run it to see where it starts "
        "and stops, and give those cells."
    ),
)
_WHICH_MOVES = Question(
    "maze.order",
    Message(
        "Your program moves in some diagonal directions, but not in all four. Tell us which "
        "directions the mouse may move in."
    ),
)
_NEVER_A_PATH = Question(
    "maze.ends",
    Message(
        "With this entrance and this exit, even an empty maze has no path. One of them may be in a "
        "corner of the outer wall. Check where your program starts, and which cell it looks for."
    ),
)
_ENDS_ARE_NOT_TOLD = Question(
    "maze.ends",
    Message(
        "With these settings, the entrance or the exit is in a different place in each maze, but "
        "your program is not told where. Choose the symbols that mark them, or give their cells."
    ),
)
_MAY_THE_ENDS_VARY = Question(
    "maze.ends",
    Message(
        "Your program is given the positions of the entrance and the exit, but it did not solve "
        "our mazes that have them in other places. Choose where the entrance and the exit may be, "
        "or confirm their cells."
    ),
    is_about_more_mazes=True,
)
_ALWAYS_A_PATH = Question(
    "maze.order",
    Message(
        "Every test maze that we can make for your program has a path, so we cannot test what it "
        "does when there is no path. Use a larger maze in your program, or tell us which "
        "directions the mouse may move in."
    ),
)


def about_the_program(
    layout: Layout, runs: PlainRuns, answer: Answer | None, is_only_grid: bool
) -> Question | None:
    """A question, unless runs on plain mazes show that we read the program's maze as it does."""
    spec, stated = layout.spec, runs.lab.corrections
    outcome = runs.lab.run_on(spec, runs.corridor_mazes[0], runs.watch)
    question = _ends_outside(layout, runs) or _why_other_mazes_are_unfair(layout, runs, outcome)
    if question:
        return question
    if layout.has_close_ends and not stated.of_maze("ends"):
        return _CLOSE_ENDS
    runs = runs.reading(answer or Answer())
    plain = *runs.corridors, *runs.sealed
    if layout.exit.is_confirmed and answer and not any(run.fault(answer) for run in plain):
        return None
    # The program is wrong on a plain maze, or we have misread it. Rule out the second.
    if outcome.searches[1:]:
        return _SEVERAL_SEARCHES
    if layout.grid.has_guessed_input:
        return NEEDS_INPUT
    if not layout.exit.is_confirmed:
        if _lacks_input(layout, runs, outcome):
            return NEEDS_INPUT
        is_its_only_table = is_only_grid and spec.table and not spec.function
        knows_the_wall = spec.wall in layout.grid.counts or stated.of_maze("wall")
        if not (knows_the_wall and (layout.is_followed or is_its_only_table)):
            return _MAZE_IS_NOT_USED
        if not layout.exit.is_stated:
            return _WHICH_EXIT
    differs = answer and _treats_its_own_differently(layout, runs, answer)
    return _OWN_MAZE_DIFFERS if differs else None


def about_the_mazes(spec: MazeCases, knows_the_moves: bool) -> Question | None:
    """A question if the mazes that these settings give would not be a fair and full test."""
    if not Routes(spec, usual_carver(spec).room).shortest:
        return _NEVER_A_PATH
    if rooms.untold_ends(spec):
        return _ENDS_ARE_NOT_TOLD
    if "no-path" not in families(spec):
        return _ALWAYS_A_PATH
    return None if knows_the_moves else _WHICH_MOVES


def about_more_mazes(lab: Lab, spec: MazeCases) -> Question | None:
    """A question if the ends stay in one place only because the program failed when they moved."""
    if rooms.has_free_ends(spec) or lab.corrections.of_maze("ends"):
        return None
    # Only numbers count: a marker may be in the maze for the reader's sake alone.
    free = replace(spec, ends=Ends.ANYWHERE, entrance="", exit="")
    return None if rooms.untold_ends(free) else _MAY_THE_ENDS_VARY


def _ends_outside(layout: Layout, runs: PlainRuns) -> Question | None:
    if all(map(layout.maze.holds, runs.lab.corrections.end_cells or ())):
        return None
    message = Message(
        "The entrance or the exit that you gave is outside the maze, which we read as "
        "%(rows)s×%(cols)s.",
        rows=layout.maze.rows,
        cols=layout.maze.cols,
    )
    return Question("maze.ends", message)


def _why_other_mazes_are_unfair(
    layout: Layout, runs: PlainRuns, outcome: Outcome
) -> Question | None:
    """`outcome` is that of a run on a corridor."""
    lab, spec, corridor = runs.lab, layout.spec, runs.corridor_mazes[0]
    if outcome.ending and outcome.cause in (*UNAVAILABLE, Cause.FILES):
        return Question("", outcome.ending.message(lab.program))
    has_answered = layout.exit.is_confirmed and outcome.cause is Cause.INPUT
    if _ran_out_of_input(outcome) and outcome.cause not in (None, Cause.EXIT) and not has_answered:
        return NEEDS_INPUT
    if cell := _changed_cell(layout, runs):
        return Question("maze.table", _CHANGES_A_CELL.given(cell=cell))
    if spec.function and not _sees_what_is_written(layout, runs):
        return _BUILDS_ITS_MAZE
    path = Routes(spec, corridor).shortest
    leaps = not layout.is_followed and leaps_along(lab.probe(maze_job(spec, corridor)), path)
    return _LEAPS if leaps else None


def _ran_out_of_input(outcome: Outcome) -> bool:
    return outcome.cause is Cause.INPUT or outcome.has_note("input-ended")


def _lacks_input(layout: Layout, runs: PlainRuns, outcome: Outcome) -> bool:
    """Whether the program wants input or arguments, and has been given none."""
    hints, own = runs.lab.hints, layout.grid.own
    wants_input = hints.reads_input and not own.stdin and _ran_out_of_input(outcome)
    wants_arguments = hints.reads_arguments and not own.arguments and not layout.is_followed
    return not own.call and (wants_input or wants_arguments)


def _treats_its_own_differently(layout: Layout, runs: PlainRuns, answer: Answer) -> bool:
    """Whether the program does better or worse on its own maze than on mazes that we write."""
    grid, spec, maze, _, _ = layout
    own = Run(spec, maze, runs.lab.run(grid.own, runs.watch, answer.is_a_value))
    if any(bool(own.fault(answer)) != bool(run.fault(answer)) for run in runs.on(maze)):
        return True
    solves_its_own = Routes(spec, maze).shortest and not own.fault(answer, orders=[DEFAULT_ORDER])
    solves_no_corridor = all(run.fault(answer) for run in runs.corridors)
    return bool(solves_its_own and solves_no_corridor and not own.outcome.ending)


def _sees_what_is_written(layout: Layout, runs: PlainRuns) -> bool:
    """Whether overwriting this table really replaces a computed maze.

    It does if the mouse then enters cells that were walls in the program's own maze. Data that the
    program derived from its maze beforehand would keep the mouse off those cells.
    """
    own, mouse = layout.maze, layout.mouse
    mazes = [*runs.corridor_mazes, runs.carver.room]
    walks = (
        mouse and mouse.walk_in(runs.lab.run_on(layout.spec, maze, runs.watch)) for maze in mazes
    )
    trodden = (cell for walk in walks if walk for cell in walk.entered)
    # An array may be larger than the maze in it. Its last row then holds nothing.
    is_padded = set(layout.grid.rows[-1]) <= {"0", "false", "False"} and own.exit[0] < own.rows - 1
    return not is_padded and any(own.holds(cell) and not own.is_floor(cell) for cell in trodden)


def _changed_cell(layout: Layout, runs: PlainRuns) -> Cell | None:
    """A cell of the maze that the program alters before its search starts, if it alters a few."""
    spec, mouse = layout.spec, layout.mouse
    for maze in runs.corridor_mazes if mouse and spec.table else []:
        given = rows_of(spec, maze)
        cells = set(product(range(maze.rows), range(maze.cols))) - {maze.entrance, maze.exit}
        changes = [
            sorted((r, c) for r, c in cells if seen.table[r][c] != given[r][c])
            for seen in runs.lab.probe(maze_job(spec, maze))
            if isinstance(seen, Seen) and mouse and seen.place == mouse.watch.place
            if list(map(len, seen.table)) == list(map(len, given))
        ]
        fewest = min(changes, key=len, default=[])
        if fewest and 4 * len(fewest) < len(cells) and len(fewest) < maze.walls.count(0) - 3:
            return fewest[0]
    return None
