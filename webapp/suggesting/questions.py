"""Whether other mazes would be a fair test of a program; if not, the question to ask."""

from dataclasses import replace
from itertools import product

from webapp.checking.exercise import Answer
from webapp.checking.inputs import maze_job, rows_of
from webapp.checking.routes import Routes
from webapp.maze.directions import DEFAULT_ORDER
from webapp.messages import Message
from webapp.running.endings import UNAVAILABLE, Cause
from webapp.running.events import Seen
from webapp.suggesting.lab import Lab
from webapp.suggesting.layouts import Layout
from webapp.suggesting.plain_runs import PlainRuns, Run
from webapp.suggesting.positions import leaps_along
from webapp.suggesting.suggestion import Question

_NEEDS_INPUT = Question(
    "maze.input",
    Message(
        "Your program reads input or arguments. With those that we tried, it gave no answer that "
        "we could read. Tell us what input or arguments your program needs."
    ),
)


def question_about(
    layout: Layout, runs: PlainRuns, answer: Answer | None, is_only_grid: bool
) -> Question | None:
    lab, (grid, spec, maze, _, exit) = runs.lab, layout
    outcome = lab.run_on(spec, runs.corridor_mazes[0], runs.watch)
    if outcome.ending and outcome.cause in (*UNAVAILABLE, Cause.FILES):
        return Question("", outcome.ending.message(lab.program))
    ran_out = outcome.cause is Cause.INPUT or outcome.has_note("input-ended")
    if (
        ran_out
        and outcome.cause not in (None, Cause.EXIT)
        and not (exit.is_confirmed and outcome.cause is Cause.INPUT)
    ):
        return _NEEDS_INPUT
    if changed := _changes_its_maze(lab, layout, runs):
        return changed
    if spec.function and not _sees_what_is_written(layout, runs):
        return Question(
            "maze.table",
            Message(
                "Your program builds its maze while it runs, and we could not replace that maze "
                "with our test mazes. Write the maze as a table in the code, or make the program "
                "read it from a file or from input."
            ),
        )
    corridor = runs.corridor_mazes[0]
    if not layout.is_followed and leaps_along(
        lab.probe(maze_job(spec, corridor)), Routes(spec, corridor).shortest
    ):
        return Question(
            "",
            Message(
                "Your program seems to move several cells at a time. We can only check a mouse "
                "that moves one cell at a time."
            ),
        )
    plain = replace(runs, values=bool(answer and answer.is_a_value))
    fits = answer and not any(run.fault(answer) for run in [*plain.corridors, *plain.sealed])
    if outcome.searches[1:] and not (fits and exit.is_confirmed):
        return Question(
            "maze.input",
            Message(
                "Your program searches more than once each time it runs, so we cannot tell which "
                "answer belongs to which maze. Give it an input that has only one maze, or "
                "leave only one search in its code."
            ),
        )
    if exit.is_confirmed and fits:
        return None
    is_unfed = ran_out and lab.hints.reads_input and not (grid.sample or grid.is_ours)
    if (grid.has_guessed_input or is_unfed) and not exit.is_confirmed:
        return _NEEDS_INPUT
    is_its_only_table = is_only_grid and spec.table and not spec.function
    if not (exit.is_confirmed or layout.is_followed or is_its_only_table):
        return Question(
            "maze.wall",
            Message(
                "Your program's moves do not match the maze, so we may have read the maze "
                "wrongly. Check that we have the right maze, and the right symbols for wall and "
                "floor."
            ),
        )
    own = Run(
        spec,
        maze,
        lab.run(grid.own, runs.watch, bool(answer and (answer.function or answer.variable))),
    )
    rewritten = plain.on(maze)
    differs = answer and rewritten and bool(own.fault(answer)) != bool(rewritten[0].fault(answer))
    # If it solves its own maze and no corridor, we have more likely misread it than found a fault.
    solves_only_its_own = (
        answer
        and Routes(spec, maze).shortest
        and not own.fault(answer, orders=[DEFAULT_ORDER])
        and all(run.fault(answer) for run in plain.corridors)
    )
    if (
        not (exit.is_stated or exit.is_confirmed)
        or differs
        or (solves_only_its_own and not own.outcome.ending)
    ):
        return Question(
            "maze.ends",
            Message(
                "We could not tell which cell your program uses as the exit. Give the exit's row "
                "and column, or drag the cheese to that cell on the board."
            ),
        )
    return None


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
    trodden = (
        cell
        for walk in walks
        if walk
        for cell in (walk.cells if walk.is_loop else walk.went_on_from)
    )
    # An array may be larger than the maze in it. Its last row then holds nothing.
    is_padded = set(layout.grid.rows[-1]) <= {"0", "false", "False"} and own.exit[0] < own.rows - 1
    return not is_padded and any(own.holds(cell) and not own.is_floor(cell) for cell in trodden)


def _changes_its_maze(lab: Lab, layout: Layout, runs: PlainRuns) -> Question | None:
    """A question if the program alters the maze that we gave it before the search starts."""
    spec, mouse = layout.spec, layout.mouse
    for maze in runs.corridor_mazes if mouse and spec.table else []:
        given = rows_of(spec, maze)
        cells = set(product(range(maze.rows), range(maze.cols))) - {maze.entrance, maze.exit}
        changes = [
            sorted((r, c) for r, c in cells if seen.table[r][c] != given[r][c])
            for seen in lab.probe(maze_job(spec, maze))
            if isinstance(seen, Seen) and mouse and seen.place == mouse.watch.place
            if list(map(len, seen.table)) == list(map(len, given))
        ]
        if (
            (fewest := min(changes, key=len, default=[]))
            and 4 * len(fewest) < len(cells)
            and len(fewest) < maze.walls.count(0) - 3
        ):
            return Question(
                "maze.table",
                Message(
                    "Your program changes the cell %(cell)s of its maze before the search starts, "
                    "so we cannot test it on other mazes. Write that cell's value directly in the "
                    "maze's table, and remove the line that changes it.",
                    cell=fewest[0],
                ),
            )
    return None
