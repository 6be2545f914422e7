"""Finding a program's exit. A cell is the exit if sealing it changes the program's answer."""

import re
from collections.abc import Callable
from dataclasses import replace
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
from webapp.suggesting.plain_runs import PlainRuns

_MAX_CANDIDATES = 7


class Exit(NamedTuple):
    cell: Cell
    is_confirmed: bool = False
    """Whether a run showed that sealing this cell changes the answer."""
    is_stated: bool = False
    """Whether the student, or a test in the code, names this cell. A faulty search may miss it."""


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

    if exit := stated_ends(lab, grid)[1]:
        for cell in usable([exit], must_be_open=False):
            return Exit(cell, bool(tells_apart(runs_to(cell))), True)
    if grid.is_ours:
        return Exit(
            maze.exit, bool(tells_apart(runs_to(maze.exit))), lab.hints.tests_for_the_last_cell
        )
    gaps = usable(edge_cells(maze)) if is_walled(maze) else []
    usual = gaps[-1] if gaps else _far_corner(maze)
    marked = usable([grid.find(symbol) for symbol in grid.markers])
    tested, named = _cells_in_the_code(lab, grid, mouse)
    stated = [cell for cell in marked if grid.at(cell) in lab.hints.symbols]
    stated = usable([*stated, *tested, *[usual] * lab.hints.tests_for_the_last_cell])
    stop = _where_it_stops(lab, spec_with(usual), mouse) if usual != maze.entrance else []
    candidates = usable([*stated, *marked, *stop, usual, *named, *_cells_beside(grid), *gaps])
    # Its own maze may have a wall on the exit, to show that there is no path.
    candidates = [*candidates[:_MAX_CANDIDATES], *usable([*tested, usual], must_be_open=False)]
    for cell in dict.fromkeys(candidates):
        if not lab.is_spent and (answer := tells_apart(runs_to(cell))):
            stops_too_soon = (
                stated and cell not in stated and _says_found(runs_to(stated[0]), answer)
            )
            return (
                Exit(stated[0], False, True) if stops_too_soon else Exit(cell, True, cell in stated)
            )
    last = maze.cell_of_index(len(maze.walls) - 1) if maze.entrance == (0, 0) else (0, 0)
    return Exit([*candidates, last][0], False, bool(stated))


def _says_found(runs: PlainRuns, answer: Answer) -> bool:
    """Whether the program reports a path even when the exit that its code names is sealed."""
    found = replace(runs, values=answer.is_a_value).sealed
    return any((fault := run.fault(answer)) and fault.kind == "false-path" for run in found)


def _cells_in_the_code(lab: Lab, grid: Grid, mouse: Mouse | None) -> tuple[list[Cell], list[Cell]]:
    """The cells that the code compares its position with, and the cells that variables hold."""
    if not mouse:
        return [], list(lab.hints.tested_cells)
    watch = mouse.watch
    seen = [
        e
        for e in lab.probe(grid.own)
        if isinstance(e, Seen) and e.place == watch.place and not e.table
    ]
    own = set(re.findall(r"\w+", f"{watch.first} {watch.second}"))
    goals = {name for names in lab.hints.compared_names if names & own for name in names - own}
    tested = [
        *_pairs([e for e in seen if e.name.rpartition(".")[2] in goals]),
        *lab.hints.tested_cells,
    ]
    # The code has them in the order of its own parameters, which may be (x, y).
    order = [
        n
        for e in lab.probe(grid.own)
        if getattr(e, "place", None) == watch.place
        for n in getattr(e, "integers", ())
    ]
    is_turned = (
        watch.first in order
        and watch.second in order
        and order.index(watch.first) > order.index(watch.second)
    )
    tested, named = (
        [mouse.cell((b, a) if is_turned else (a, b)) for a, b in each]
        for each in (tested, _pairs(seen))
    )
    return tested, named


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


def _cells_beside(grid: Grid) -> list[Cell]:
    """The numbers in a maze file that may be its exit, counted from 0 or from 1, the last first."""
    pairs = list(pairwise(grid.sample.numbers))[::-2] if grid.sample else []
    return [
        (r - less, c - less) for less in (0, 1) for pair in pairs for r, c in (pair, pair[::-1])
    ]


def _far_corner(maze: Maze) -> Cell:
    inset = int(is_walled(maze))
    corner = maze.rows - 1 - inset, maze.cols - 1 - inset
    return (inset, inset) if corner == maze.entrance else corner
