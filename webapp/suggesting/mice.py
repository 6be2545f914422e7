"""Fitting a pair of integers to a maze: which is the row, where it starts, and what is floor."""

from itertools import product, zip_longest
from typing import NamedTuple

from webapp.checking.exercise import MazeCases
from webapp.checking.families import usual_carver
from webapp.checking.inputs import maze_job, rows_of
from webapp.checking.routes import Routes
from webapp.maze.directions import DIRECTIONS, Cell, neighbour, way_between
from webapp.running.jobs import Watch
from webapp.running.outcome import Move, Outcome
from webapp.sources.walks import Mouse, Walk
from webapp.suggesting.grids import OTHER_SYMBOL, Grid
from webapp.suggesting.lab import Lab
from webapp.suggesting.positions import moving_pairs, still_pairs
from webapp.suggesting.suggestion import position_name

_MAX_FITS, _MOVES_TO_FIT = 4, 150


class Fit(NamedTuple):
    mouse: Mouse | None
    floor: str
    entrance: Cell


def swapped(watch: Watch) -> Watch:
    return Watch(watch.place, watch.second, watch.first)


def pairs_on(lab: Lab, grid: Grid) -> list[Watch]:
    """The pairs of integers that may be the mouse.

    The program's own maze may allow no step, so mazes without walls are tried too.
    """
    own = lab.probe(grid.own)
    others = (lab.probe(grid.filled_with(symbol)) for symbol in grid.floors if not grid.is_ours)
    return (
        moving_pairs(own)
        or next(filter(None, map(moving_pairs, others)), [])
        or still_pairs(own, lab.survey)
    )


def search_of(lab: Lab, grid: Grid, watch: Watch) -> int | None:
    """Which of a run's searches depends on this grid, if any does."""
    symbols = [*grid.floors, OTHER_SYMBOL.get(grid.floors[0], "#")][:2]
    one, other = (lab.run(grid.filled_with(symbol), watch).searches for symbol in symbols)
    differs = (
        a != b for a, b in zip_longest(*([s.moves[:30] for s in each] for each in (one, other)))
    )
    return next((number for number, is_so in enumerate(differs) if is_so), None)


def fits(
    lab: Lab,
    grid: Grid,
    pairs: list[Watch],
    floors: list[str],
    search: int = 0,
    entrance: Cell | None = None,
) -> list[Fit]:
    """The possible mice. Those that least often continue from a wall of this grid come first.

    Among equals, one that starts on a marker comes first.
    """
    both_ways = [watch for pair in pairs for watch in (pair, swapped(pair))]
    stated = [watch for watch in both_ways if position_name(watch) == lab.corrections.position]
    ranked = []
    for number, watch in enumerate(stated or both_ways[:4]):
        pair = watch if watch in pairs else swapped(watch)
        outcome = lab.run(grid.own, pair)
        for origin, floor in product(_origins(grid), floors):
            mouse = Mouse(watch, origin, search, max(len(outcome.searches), 1))
            if (walk := _walk(mouse, outcome, watch != pair)) and not walk.jumps:
                start = _start(grid, walk, entrance)
                is_stated = (
                    lab.corrections.of_maze("wall") or lab.corrections.of_maze("floor") or entrance
                )
                if (
                    start
                    and grid.at(start)
                    and (
                        is_stated
                        or grid.at(start) == floor
                        or grid.at(start) not in {None, *grid.floors}
                    )
                ):
                    fit = Fit(mouse._replace(skips_entrance=start != walk.cells[0]), floor, start)
                    is_unmarked = grid.at(start) not in grid.markers
                    ranked.append(((number // 2, _strays(grid, walk, floor), is_unmarked), fit))
    return [fit for _, fit in sorted(ranked, key=lambda each: each[0])][:_MAX_FITS]


def _origins(grid: Grid) -> list[Cell]:
    """The coordinates that the first cell may have. A text may start with a blank or size line."""
    lines_above = grid.sample.above.count("\n") if grid.sample else 1
    return list(dict.fromkeys([(0, 0), (1, 1), (lines_above, 0)]))


def _walk(mouse: Mouse, outcome: Outcome, is_turned: bool) -> Walk | None:
    """The mouse's moves in a run. `is_turned` means that the run watched (column, row)."""
    if len(outcome.searches) <= mouse.search:
        return None
    search = outcome.searches[mouse.search]
    moves = search.moves[:_MOVES_TO_FIT]
    cells = [Move(mouse.cell((at[1], at[0]) if is_turned else at), parent) for at, parent in moves]
    return Walk(cells, search.is_loop, search.has_returned)


def _start(grid: Grid, walk: Walk, entrance: Cell | None) -> Cell | None:
    """The cell where the search starts. A loop's first cell may be a neighbour of the entrance."""
    first = walk.cells[0]
    known = [entrance] if entrance else [grid.find(marker) for marker in grid.markers]
    beside = [cell for cell in known if walk.is_loop and way_between(cell, first)]
    if first in known or not beside:
        return first if entrance in (None, first) else None
    return beside[0]


def _strays(grid: Grid, walk: Walk, floor: str) -> int:
    """How many moves come from a cell that is neither floor nor a marker."""

    def is_open(cell: Cell) -> bool:
        return grid.at(cell) in (floor, *grid.markers)

    if not walk.is_loop:
        return sum(not is_open(cell) for cell in walk.went_on_from)
    reachable, strays = set(walk.cells[:1]), 0
    for cell in walk.cells:
        strays += 5 * (cell not in reachable) + (not is_open(cell))
        if is_open(cell):
            reachable.update(neighbour(cell, way) for way in DIRECTIONS)
    return strays


def keeps_to_corridors(lab: Lab, spec: MazeCases, mouse: Mouse) -> bool:
    """Whether the mouse keeps out of the walls of two corridors, and gets halfway along one."""
    carver, gets_far = usual_carver(spec), False
    for maze in map(carver.with_an_island, [carver.corridor("DRUL"), carver.corridor("RLDU")]):
        walk = mouse.walk_in(lab.run_on(spec, maze, mouse.watch), maze.entrance)
        path = set(Routes(spec, maze).shortest)
        beside = {
            neighbour(cell, way)
            for cell in path.intersection(walk.cells if walk else [])
            for way in DIRECTIONS
        }
        if not (walk and walk.went_on_from <= path and set(walk.cells) <= path | beside):
            return False
        trodden = path & walk.entered
        gets_far |= len(trodden) > 1 and 2 * len(trodden) + 2 >= len(path)
    return gets_far


def ignores_walls(lab: Lab, spec: MazeCases, mouse: Mouse) -> bool:
    """Whether the mouse reaches the exit, and the run is the same, wherever the walls are."""
    carver = usual_carver(spec)
    mazes = carver.corridor("DRUL"), carver.corridor("RLDU"), carver.only([]), carver.room
    first, *others = (lab.run_on(spec, maze, mouse.watch) for maze in mazes)
    walk = mouse.walk_in(first, carver.room.entrance)
    return bool(walk and walk.cells[-1] == carver.room.exit) and all(o == first for o in others)


def mouse_under(lab: Lab, spec: MazeCases) -> Mouse | None:
    """The mouse of a program whose exercise is stated."""
    maze = usual_carver(spec).dead_ends()
    grid = Grid("", rows_of(spec, maze), spec, maze_job(spec, maze), is_ours=True)
    mice = [
        fit.mouse
        for fit in fits(lab, grid, pairs_on(lab, grid), [spec.floor], 0, maze.entrance)
        if fit.mouse
    ]
    sure = (mouse._replace(is_sure=True) for mouse in mice if keeps_to_corridors(lab, spec, mouse))
    return next(sure, mice[0] if mice else None)
