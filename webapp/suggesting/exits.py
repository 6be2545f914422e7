"""Finding a program's exit. A cell is the exit if sealing it changes the program's answer."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from webapp.checking.exercise import Answer, MazeCases
from webapp.checking.families import usual_carver
from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.maze.outlines import edge_cells, is_walled
from webapp.running.events import Seen
from webapp.sources.walks import Mouse
from webapp.suggesting.answers import tells_apart
from webapp.suggesting.grids import Grid
from webapp.suggesting.lab import Lab
from webapp.suggesting.mice import pairs_on, swapped
from webapp.suggesting.plain_runs import PlainRuns

_MAX_CANDIDATES = 7


class Exit(NamedTuple):
    cell: Cell
    answer: Answer | None = None
    """An answer that changes when this cell is sealed, if a run showed one."""
    is_stated: bool = False
    """Whether the student, or a test in the code, names this cell. A faulty search may miss it."""

    @property
    def is_confirmed(self) -> bool:
        return self.answer is not None


def stated_ends(lab: Lab, grid: Grid) -> tuple[Cell | None, Cell | None]:
    """The entrance and the exit that the student has given, as cells or by their symbols."""
    if lab.corrections.end_cells or grid.is_ours:
        return lab.corrections.end_cells or (None, None)
    entrance, exit = (lab.corrections.of_maze(end) for end in ("entrance", "exit"))
    return grid.marked_by(entrance), grid.marked_by(exit)


def find_exit(
    lab: Lab, grid: Grid, maze: Maze, mouse: Mouse | None, spec_with: Callable[[Cell], MazeCases]
) -> Exit:
    """Find the program's exit. `maze` is the grid as we read it, with a provisional exit."""

    def runs_to(cell: Cell) -> PlainRuns:
        return PlainRuns(lab, usual_carver(spec_with(cell)), mouse and mouse.watch)

    def usable(cells: list[Cell], must_be_open: bool = True) -> list[Cell]:
        is_apt = maze.is_floor if must_be_open else maze.holds
        return [cell for cell in dict.fromkeys(cells) if is_apt(cell) and cell != maze.entrance]

    _, stated_exit = stated_ends(lab, grid)
    if stated_exit and usable([stated_exit], must_be_open=False):
        return Exit(stated_exit, tells_apart(runs_to(stated_exit)), True)
    is_last = lab.hints.tests_for_the_last_cell
    if grid.is_ours:
        return Exit(maze.exit, tells_apart(runs_to(maze.exit)), is_last)
    gaps = usable(edge_cells(maze)) if is_walled(maze) else []
    usual = gaps[-1] if gaps else _far_corner(maze)
    marked = usable([grid.find(symbol) for symbol in grid.markers])
    tested, held = _cells_in_the_code(lab, grid, mouse)
    named = [cell for cell in marked if grid.at(cell) in lab.hints.symbols]
    stated = usable([*named, *tested, *[usual] * is_last])
    stop = _where_it_stops(lab, spec_with(usual), mouse) if usual != maze.entrance else []
    candidates = usable([*stated, *marked, *stop, usual, *held, *gaps])[:_MAX_CANDIDATES]
    # Its own maze may have a wall on the exit, to show that there is no path.
    candidates += usable([*tested, usual], must_be_open=False)
    for cell in dict.fromkeys(candidates):
        if not lab.is_spent and (answer := tells_apart(runs_to(cell))):
            if stated and cell not in stated and _may_be_the_exit(runs_to(stated[0]), answer):
                return Exit(stated[0], None, True)
            return Exit(cell, answer, cell in stated)
    last = maze.cell_of_index(len(maze.walls) - 1) if maze.entrance == (0, 0) else (0, 0)
    return Exit([*candidates, last][0], None, bool(stated))


def _may_be_the_exit(runs: PlainRuns, answer: Answer) -> bool:
    """Whether the cell that the code names may be the exit, though sealing it changes nothing.

    It may be too near the entrance to seal, or the search may stop too soon and report a path.
    """
    faults = (run.fault(answer) for run in runs.reading(answer).sealed)
    return not runs.sealed_mazes or any(fault and fault.kind == "false-path" for fault in faults)


def _cells_in_the_code(lab: Lab, grid: Grid, mouse: Mouse | None) -> tuple[list[Cell], list[Cell]]:
    """The cells that the code compares its position with, and the cells that variables hold."""
    if not mouse:
        return list(lab.hints.tested_cells), []
    watch = mouse.watch
    seen = [e for e in lab.probe(grid.own) if isinstance(e, Seen) and e.place == watch.place]
    own = set(re.findall(r"\w+", f"{watch.first} {watch.second}"))
    goals = {name for names in lab.hints.compared_names if names & own for name in names - own}
    compared = _pairs([each for each in seen if each.name.rpartition(".")[2] in goals])
    # The code has a cell in the order of its own parameters, which may be (x, y).
    is_turned = swapped(watch) in pairs_on(lab, grid)
    tested, held = (
        [mouse.cell((b, a) if is_turned else (a, b)) for a, b in pairs]
        for pairs in ([*compared, *lab.hints.tested_cells], _pairs(seen))
    )
    return tested, held


def _pairs(seen: list[Seen]) -> list[Cell]:
    """Pairs, and integers that stand next to each other, as `end_row` and `end_col` do."""
    pairs = [(each.integers[0], each.integers[1]) for each in seen if len(each.integers) == 2]
    singles = [each.integers[0] for each in seen if len(each.integers) == 1]
    return [*pairs, *pairwise(singles), *((n, n) for n in singles if len(singles) == 1)]


def _where_it_stops(lab: Lab, spec: MazeCases, mouse: Mouse | None) -> list[Cell]:
    """Likely exits in an open room: the last cell searched, or the only cell not continued from."""
    room = usual_carver(spec).room
    walk = mouse and len(room.walls) < 900 and mouse.walk_in(lab.run_on(spec, room, mouse.watch))
    if not walk:
        return []
    trodden = list(filter(room.is_floor, walk.cells))
    turns = [] if walk.is_loop else sorted(set(trodden) - walk.went_on_from)
    return trodden[-1:] * (walk.has_returned or walk.is_loop) + turns * (len(turns) == 1)


def _far_corner(maze: Maze) -> Cell:
    inset = int(is_walled(maze))
    corner = maze.rows - 1 - inset, maze.cols - 1 - inset
    return (inset, inset) if corner == maze.entrance else corner
