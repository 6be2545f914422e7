"""Reading one grid as the program does: its symbols, its mouse, its entrance and its exit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from webapp.checking.exercise import SIDES, Kind, MazeCases
from webapp.maze import edits
from webapp.maze.directions import Cell, manhattan_distance
from webapp.maze.maze import Maze
from webapp.maze.outlines import edge_cells, is_walled, walled_sides
from webapp.running.endings import CRASHES
from webapp.running.jobs import Watch
from webapp.sources.walks import Mouse
from webapp.suggesting.exits import Exit, find_exit, stated_ends
from webapp.suggesting.grids import OTHER_SYMBOL, Grid
from webapp.suggesting.lab import Lab
from webapp.suggesting.mice import Fit, fits, ignores_walls, keeps_to_corridors

_USUAL_STARTS = "SsAPM@2"


class Layout(NamedTuple):
    grid: Grid
    spec: MazeCases
    """How mazes are given to the program, with the size and the ends of this grid."""
    maze: Maze
    mouse: Mouse | None
    exit: Exit

    @property
    def is_followed(self) -> bool:
        return bool(self.mouse and self.mouse.is_sure)

    @property
    def has_close_ends(self) -> bool:
        """Whether the exit is so near the entrance that wrong readings fit the runs too.

        Two steps are enough for words or a route, but not to tell a length from a count.
        """
        exit, answer, is_stated = self.exit
        enough = 2 if answer and answer.kind not in (Kind.COUNT, Kind.LENGTH) else 3
        return bool(answer or is_stated) and manhattan_distance(self.maze.entrance, exit) < enough

    @property
    def is_only_a_guess(self) -> bool:
        """Whether we supplied the maze ourselves, and no run shows that the program uses it."""
        return self.grid.is_ours and not (self.exit.is_confirmed or self.is_followed)

    @property
    def worth(self) -> tuple[bool, bool, bool]:
        return self.exit.is_confirmed, self.is_followed, bool(self.mouse)


def best_layout(lab: Lab, grid: Grid, pairs: list[Watch], search: int) -> Layout | None:
    """The best way to read the grid. If no mouse fits, the program's answers must confirm it."""
    layouts: list[Layout] = []
    is_surely_a_maze = (
        (grid.sample and len(grid.counts) < 5)
        or (grid.markers and lab.run(grid.own).cause in CRASHES)
        or lab.corrections.end_cells
        or lab.corrections.grid == grid.name != ""
    )
    for fit in _fits(lab, grid, pairs, search):
        if (layouts and lab.is_spent) or (
            not fit.mouse and any(each.exit.is_confirmed for each in layouts)
        ):
            break
        layout = _layout(lab, grid, fit)
        if layout.is_followed or (layout.has_close_ends and not layouts):
            return layout
        # A maze marks two cells at most: its entrance and its exit.
        is_confirmed = layout.exit.is_confirmed and len(grid.markers) <= 2
        if layout.mouse or is_confirmed or is_surely_a_maze:
            layouts.append(layout)
    return max(layouts, key=lambda layout: layout.worth, default=None)


def _fits(lab: Lab, grid: Grid, pairs: list[Watch], search: int) -> Iterator[Fit]:
    stated = lab.corrections
    floors = [floor for floor in grid.floors if floor != stated.of_maze("wall")]
    if floor := grid.spec.floor if grid.is_ours else stated.of_maze("floor"):
        floors = [floor]
    entrance = (0, 0) if grid.is_ours else stated_ends(lab, grid)[0]
    entrance = entrance if entrance and grid.at(entrance) else None
    yield from (followed := fits(lab, grid, pairs, floors, search, entrance))
    # Sealing the entrance changes the output too, so a marker where a search starts is no exit.
    marked = (fit.entrance for fit in followed if grid.at(fit.entrance) in grid.markers)
    entrance = entrance or next(marked, None)
    for floor in floors if len(grid.counts) > 1 else []:
        cells = [entrance] if entrance else _likely_entrances(grid, floor)
        yield from (Fit(None, floor, cell) for cell in cells)


def _likely_entrances(grid: Grid, floor: str) -> list[Cell]:
    """The likeliest entrances: a marker, else the first gap in the wall, else the first corner."""
    if marked := [symbol for symbol in _USUAL_STARTS if symbol in grid.markers]:
        return [grid.find(marked[0])]
    if len(grid.markers) == 2:
        return list(map(grid.find, grid.markers))
    maze = _read(grid, {symbol for symbol in grid.counts if symbol != floor}, (0, 0))
    if not is_walled(maze := replace(maze, entrance=maze.exit)):
        starts_open = grid.at((0, 0)) in (floor, *grid.markers) or floor not in grid.counts
        return [(0, 0) if starts_open else grid.find(floor)]
    return [next((cell for cell in edge_cells(maze) if grid.at(cell) == floor), (1, 1))]


def _read(grid: Grid, walls: set[str], entrance: Cell) -> Maze:
    """The grid as a maze, with its last open cell as a provisional exit."""
    rows, cols = grid.size
    room = Maze(rows, cols, bytes(rows * cols), entrance, entrance)
    cells = (
        room.cell_of_index(at) for at, symbol in enumerate(chain(*grid.rows)) if symbol in walls
    )
    maze = edits.paint(room, cells, wall=True)
    return replace(maze, exit=maze.cell_of_index(maze.walls.rindex(0)))


def _layout(lab: Lab, grid: Grid, fit: Fit) -> Layout:
    mouse, floor, entrance = fit
    at_entrance = grid.at(entrance) or floor
    walls = [
        s for s, _ in grid.counts.most_common() if s not in (floor, at_entrance, *grid.markers)
    ]
    if len(walls) == 1 and grid.counts[walls[0]] == 1 and walls[0] not in "#01":
        walls = []  # An open room, in which this symbol marks the exit.
    wall = lab.corrections.of_maze("wall") or next(iter(walls), OTHER_SYMBOL.get(floor, "#"))
    maze = _read(grid, {wall, *walls}, entrance)
    spec = replace(
        grid.spec,
        wall=wall,
        floor=floor,
        entrance=at_entrance * (at_entrance not in (floor, wall)),
        first=grid.spec.first or int(bool(mouse and mouse.origin == (1, 1))),
        sizes=grid.size,
        walled=tuple(
            side for side, is_wall in zip(SIDES, walled_sides(maze), strict=True) if is_wall
        ),
    )
    spec = lab.corrections.on_maze(spec, "entrance", "walled", "separator")

    def spec_with(exit: Cell) -> MazeCases:
        symbol = grid.at(exit) or floor
        marker = symbol * (symbol not in (floor, wall, *walls))
        return lab.corrections.on_maze(replace(spec, exit=marker, ends=(entrance, exit)), "exit")

    exit = find_exit(lab, grid, maze, mouse, spec_with)
    spec = spec_with(exit.cell)
    is_plain = exit.is_stated and spec.table and len(lab.survey.literals) == 1
    if mouse and (
        keeps_to_corridors(lab, spec, mouse) or (is_plain and ignores_walls(lab, spec, mouse))
    ):
        mouse = mouse._replace(is_sure=True)
    return Layout(grid, spec, edits.move_exit(maze, exit.cell), mouse, exit)
