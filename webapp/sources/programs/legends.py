"""Which symbol is floor, and which way round the position is: as the mouse's own walk shows."""

from itertools import chain, product
from random import Random
from typing import NamedTuple

from webapp.maze.directions import DIRECTIONS, Cell, neighbour
from webapp.maze.maze import Maze
from webapp.sources.programs.experiments import Lab
from webapp.sources.programs.forms import Rows
from webapp.sources.programs.grids import Grid
from webapp.sources.programs.understanding import Understanding
from webapp.sources.programs.walks import Walk

_USUAL_FLOORS = " .0O_o1"
_USUAL_EXITS = "EGF9TBX$C3"
OTHER_SYMBOL = {"0": "1", "1": "0", "False": "True", "True": "False", "O": "X"}
OTHER_SYMBOL |= {"false": "true", "true": "false"}


class Legend(NamedTuple):
    origin: Cell
    swapped: bool
    floor: str

    def cell(self, position: Cell) -> Cell:
        row, col = position[::-1] if self.swapped else position
        return row - self.origin[0], col - self.origin[1]


def floors_to_try(grid: Grid, known: Understanding) -> list[str]:
    counts = grid.counts
    common = [symbol for symbol, count in counts.most_common(2) if count > 1 or len(counts) < 3]
    common += [symbol for symbol in " .0" if symbol in counts and len(common) < 2][:1]
    common.sort(key=lambda symbol: (_USUAL_FLOORS + symbol).index(symbol[:1]))
    if known.floor:
        return [known.floor]
    return [symbol for symbol in common if symbol != known.program.wall] or [grid.rows[0][0]]


def find_legend(lab: Lab, grid: Grid, walk: Walk) -> Legend:
    """The one with which the mouse least often goes on from a wall."""
    known, start = lab.known, walk.moves[0].cell
    floors, evidence = floors_to_try(grid, known), [(grid, walk)]

    def rank(legend: Legend) -> tuple[bool, int]:
        symbol = grid.at(legend.cell(start))
        on_other = symbol is None or (symbol != legend.floor and symbol in floors)
        return on_other, sum(_strays(*each, legend) for each in evidence)

    form = known.feed.form
    # A text may begin with a line that is empty, or that gives its size.
    others = [(1, 1), (form.lines_above, 0)] if form else [(1, 0)] * (grid.literal is not None)
    origins = dict.fromkeys([(0, 0), *others])
    ways_round = [False] if known.program.position else [False, True]
    legends = [Legend(*choice) for choice in product(origins, ways_round, floors)]
    best = min(legends, key=rank)
    rivals = [legend for legend in legends if legend != best and legend.floor == best.floor]
    for seed in range(2 if known.feed.is_open else 0):
        if any(rank(rival) <= rank(best) for rival in rivals):
            kept = [legend.cell(start) for legend in legends]
            rows = _scattered(grid, best.floor, kept, Random(seed))
            evidence.append((grid._replace(rows=rows), lab.walk(rows, 60)))
    return min(legends, key=rank)


def read_grid(
    known: Understanding, grid: Grid, floor: str, entrance: Cell, trodden: list[Cell]
) -> dict[Cell, str]:
    """Settle its symbols and its maze, but for the exit. Those that may mark that are returned."""
    others = [symbol for symbol, _ in grid.counts.most_common() if symbol != floor]
    singles = [s for s in others if grid.counts[s] == 1 and len(others) > 1 and s not in "#01"]
    at_entrance = grid.at(entrance) if grid.at(entrance) != floor else ""
    walls = [symbol for symbol in others if symbol not in singles and symbol != at_entrance]
    if len(others) == 1 and others[0] in "EG9":
        singles, walls = others, []
    known.floor, known.wall = floor, walls[0] if walls else OTHER_SYMBOL.get(floor, "#")
    known.markers = at_entrance or "", ""
    blocking = set(walls) - ({grid.at(cell) for cell in trodden} - {known.wall})
    blocked = bytes(symbol in blocking for symbol in chain.from_iterable(grid.rows))
    known.maze = Maze(*grid.size, blocked, entrance, entrance)
    exits = sorted(set(singles) - {at_entrance}, key=lambda s: (s not in _USUAL_EXITS, s))
    return {grid.find(symbol): symbol for symbol in exits}


def _strays(grid: Grid, walk: Walk, legend: Legend) -> int:
    """How many moves come from a cell that is neither floor nor a marker."""
    counts = grid.counts

    def is_open(cell: Cell) -> bool:
        symbol = grid.at(legend.cell(cell))
        return symbol is not None and (
            symbol == legend.floor or (counts[symbol] == 1 and len(counts) > 2)
        )

    if not walk.is_loop:
        return sum(not is_open(cell) for cell in walk.went_on_from)
    beside, strays = {move.cell for move in walk.moves[:1]}, 0
    for cell, _ in walk.moves:
        strays += 5 * (cell not in beside) + (not is_open(cell))
        if is_open(cell):
            beside.update(neighbour(cell, way) for way in DIRECTIONS)
    return strays


def _scattered(grid: Grid, floor: str, kept: list[Cell], random: Random) -> Rows:
    """The grid with a quarter of its inner cells as wall, to tell rows from columns."""
    wall = next((s for s, _ in grid.counts.most_common() if s != floor), floor)
    rows, plain = grid.filled(floor), (wall, floor)
    for row, col in product(range(len(rows)), range(len(rows[0]))):
        edge = row in (0, len(rows) - 1) or col in (0, len(rows[0]) - 1)
        if rows[row][col] in plain and (row, col) not in kept:
            is_wall = (edge and grid.rows[row][col] == wall) or random.random() < 0.25
            rows[row][col] = wall if is_wall else floor
    return rows
