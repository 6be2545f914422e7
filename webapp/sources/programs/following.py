"""Following a program as it stands: a few short runs show where its maze and its mouse are."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, product
from random import Random
from typing import NamedTuple

from webapp.maze.directions import DIRECTIONS, Cell, neighbour
from webapp.maze.maze import MAX_SIDE, Maze
from webapp.sources.programs.exits import find_exit
from webapp.sources.programs.positions import find_positions
from webapp.sources.programs.program import Program
from webapp.sources.programs.records import Ending, Record
from webapp.sources.programs.runner import BRIEF, Runner
from webapp.sources.programs.understanding import Rows, Understanding
from webapp.sources.programs.walks import Walk

_PAIRS = {"#": ". ", "X": "O. ", "*": " ."}
_MAX_SYMBOLS = 7
_MAZE_NAME = re.compile("maze|grid|board|lab|map|mat|field", re.IGNORECASE)
_USUAL_FLOORS = " .0O_o1"
_USUAL_EXITS = "EGF9TBX$C3"
_OTHER_SYMBOL = {"0": "1", "1": "0", "False": "True", "True": "False", "O": "X"}
_FOR_A_FUNCTION = Maze.drawn("S...", ".#.#", "..#.", "#..E")


class Grid(NamedTuple):
    literal: int | None
    line: int
    name: str
    rows: Rows

    @property
    def counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.rows))

    @property
    def size(self) -> Cell:
        return len(self.rows), len(self.rows[0])

    def at(self, cell: Cell) -> str | None:
        inside = 0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])
        return self.rows[cell[0]][cell[1]] if inside else None

    def filled(self, symbol: str) -> Rows:
        """With `symbol` everywhere but on what may be the markers of the ends."""
        singles = {s for s, count in self.counts.items() if count == 1 and len(self.counts) > 2}
        return [[old if old in singles else symbol for old in row] for row in self.rows]


def follow(program: Program, runner: Runner) -> Understanding:
    return _Follower(program, runner).follow()


class _Follower:
    def __init__(self, program: Program, runner: Runner) -> None:
        self._program, self._runner = program, runner
        self._survey = runner.survey()
        self._known = Understanding(
            traits=frozenset(self._listed("traits")),
            gives_values=frozenset(self._listed("returns")),
        )
        self._probes: list[Record] = []

    def follow(self) -> Understanding:
        known = self._known
        if ending := Ending.of(self._survey):
            known.syntax_error = ending
            return known
        literals = _grids([record for record in self._survey if record[0] == "grid"], True)
        grids = list(filter(_could_be_maze, literals))
        known.grids = [grid.line for grid in grids]
        grids = [grid for grid in grids if str(grid.line) == self._program.grid] or grids
        self._probe(None)
        if not any(record[0] == "probe" for record in self._probes):
            return self._call_it()
        for grid, symbol in [(g, s) for g in grids[:2] for s, _ in g.counts.most_common(2)]:
            if not known.positions:  # Its own maze may have let it take no step.
                known.literal = grid.literal
                self._probe(grid.filled(symbol))
        if not known.positions:
            return known
        used = self._grid_in_use(grids) or self._grid_in_sight()
        if used:
            known.literal, known.line = used.literal, used.line
            same_shape = [g for g in literals if g.size == used.size and g not in grids]
            self._read(used, sized=bool(same_shape))
        return known

    def _listed(self, kind: str) -> list[str]:
        return [text for record in self._survey if record[0] == kind for text in record.texts(1)]

    def _attempt(self, mode: str, rows: Rows | None, **more: object) -> list[Record]:
        job = self._known.job(mode, self._program.stdin, rows, **more)
        return self._runner.attempt(job, BRIEF)

    def _probe(self, rows: Rows | None) -> None:
        known = self._known
        self._probes = self._attempt("probe", rows)
        found = find_positions(self._probes)
        known.positions = [each for position in found for each in (position, position.swapped)]
        chosen = (each for each in known.positions if str(each) == self._program.position)
        known.position = next(chain(chosen, found), None)

    def _walk(self, rows: Rows | None, moves: int = 150) -> Walk:
        return Walk.of(self._attempt("walk", rows, moves=moves, depth=moves))

    def _call_it(self) -> Understanding:
        """Try each likely call and spelling, and keep the first that walks as a mouse would."""
        known = self._known
        tried: list[tuple[tuple[bool, int], Understanding, list[Record]]] = []
        room = replace(_FOR_A_FUNCTION, walls=bytes(16))
        spellings = _spellings_to_try(self._listed("symbols"))
        chosen = [pair for pair in spellings if pair[0] == self._program.wall] or spellings
        for call, (wall, floor) in product(self._runner.calls_to_try(self._survey), chosen):
            known.call, known.wall, known.floor = call, wall, floor
            self._probe(known.rows_of(room))
            if known.position:
                walk = self._walk(known.rows_of(_FOR_A_FUNCTION))
                # A test for wall that is spelled otherwise lets the mouse through every wall.
                sensible = all(map(_FOR_A_FUNCTION.is_floor, walk.went_on_from))
                moves = len({move.cell for move in walk.moves})
                tried.append(((sensible and moves > 4, -len(tried)), replace(known), self._probes))
                if sensible and moves > 4:
                    break
        if not tried:
            return replace(known, call="", position=None)
        _, self._known, self._probes = max(tried, key=lambda each: each[0])
        self._read(Grid(None, 0, "", self._known.rows_of(_FOR_A_FUNCTION)), sized=False)
        return self._known

    def _grid_in_use(self, grids: list[Grid]) -> Grid | None:
        """The first grid that the walk depends on; or the only one, if it depends on none."""
        mixed = [grid for grid in grids if len(grid.counts) > 1]
        if len(mixed) == 1 and not self._program.stdin:
            return mixed[0]
        for grid in (mixed or grids)[:5]:
            self._known.literal = grid.literal
            symbols = [symbol for symbol, _ in grid.counts.most_common(2)]
            symbols += [_OTHER_SYMBOL.get(symbols[0], "#")]
            one, other = (self._walk(grid.filled(symbol), 30) for symbol in symbols[:2])
            if one.moves != other.moves:
                return grid
        self._known.literal = None
        return mixed[0] if mixed and not self._program.stdin else None

    def _grid_in_sight(self) -> Grid | None:
        """A maze that was read from input, or computed, as the search began."""
        position = self._known.position
        seen = [
            Record([record[0], "0", *record[2:]])
            for record in self._attempt("probe", None, grids=True)
            if record[0] == "seen" and position and record.text(1) == position.function
        ]
        grids = [grid for grid in _grids(seen, False) if _could_be_maze(grid)]
        return max(
            grids, key=lambda g: (bool(_MAZE_NAME.search(g.name)), len(g.counts) > 1), default=None
        )

    def _read(self, grid: Grid, sized: bool) -> None:
        """Settle which symbol is floor, which way round the position is, and where the ends are."""
        known, own = self._known, grid.rows if self._known.call else None
        first = known.position
        assert first
        walk = self._walk(own)
        if not walk.moves:
            return
        swapped, floor = self._orient(grid, walk)
        known.position = first.swapped if swapped else first
        entrance = _turned(walk.moves[0].cell, swapped)
        if grid.at(entrance) is None:
            return
        others = [symbol for symbol, _ in grid.counts.most_common() if symbol != floor]
        singles = [s for s in others if grid.counts[s] == 1 and len(others) > 1 and s not in "#01"]
        at_entrance = grid.at(entrance) if grid.at(entrance) != floor else ""
        walls = [symbol for symbol in others if symbol not in singles and symbol != at_entrance]
        if len(others) == 1 and others[0] in "EG9":
            singles, walls = others, []
        known.floor, known.wall = floor, walls[0] if walls else _OTHER_SYMBOL.get(floor, "#")
        exits = sorted(set(singles) - {at_entrance}, key=lambda s: (s not in _USUAL_EXITS, s))
        known.markers = at_entrance or "", exits[0] if exits else ""
        trodden = {grid.at(_turned(cell, swapped)) for cell in walk.went_on_from} - {known.wall}
        cells = list(chain.from_iterable(grid.rows))
        blocked = bytes(symbol in walls and symbol not in trodden for symbol in cells)
        rows, cols = len(grid.rows), len(grid.rows[0])
        marked = divmod(cells.index(exits[0]), cols) if exits else None
        known.maze = Maze(rows, cols, blocked, entrance, marked or entrance)
        if marked:
            known.knows_exit = True
        else:
            named = [r for r in self._probes if r[0] == "named" and r.text(1) == first.function]
            compared = [record.cell(1) for record in self._survey if record[0] == "compared"]
            find_exit(known, named, compared, swapped, self._walk)
        self._settle_freedom(sized)

    def _orient(self, grid: Grid, walk: Walk) -> tuple[bool, str]:
        """The way round and the floor with which the mouse least often goes on from a wall."""
        known, program = self._known, self._program
        common = [
            symbol
            for symbol, count in grid.counts.most_common(3)
            if count > 1 or len(grid.counts) < 3
        ]
        common = sorted(common[:2], key=lambda symbol: (_USUAL_FLOORS + symbol).index(symbol[:1]))
        if known.call:
            common = [known.floor]
        elif program.wall in common:
            common = [symbol for symbol in common if symbol != program.wall] or common
        evidence = [(grid, walk)]

        def rank(choice: tuple[bool, str]) -> tuple[bool, int]:
            start = grid.at(_turned(walk.moves[0].cell, choice[0]))
            on_other = start is None or (start != choice[1] and start in common)
            return on_other, sum(_strays(*each, *choice) for each in evidence)

        choices = list(
            product([False] if program.position else [False, True], common or [grid.rows[0][0]])
        )
        best = min(choices, key=rank)
        if known.literal is not None or known.call:
            for seed in range(2):
                if len(choices) > 1 and rank((not best[0], best[1])) <= rank(best):
                    rows = _scattered(grid, best[1], walk.moves[0].cell, Random(seed))
                    evidence.append((grid._replace(rows=rows), self._walk(rows, 60)))
        return min(choices, key=rank)

    def _settle_freedom(self, sized: bool) -> None:
        """A size or an end that may be written into the code stays as it is."""
        known, maze = self._known, self._known.maze
        assert maze
        numbers = {
            int(text) for text in self._listed("numbers") if text.isascii() and text.isdigit()
        }
        sizes = {side - less for side in (maze.rows, maze.cols) for less in (0, 1, 2)}
        written = {n for n in numbers & {*sizes, *maze.entrance, *maze.exit} if n > 1}
        spelt = self._listed("symbols")
        known.free_ends = (
            all(marker and marker in spelt for marker in known.markers) and not written
        )
        near_sides = all(
            min(at, side - 1 - at) < 2 and 2 * at != side - 1
            for end in (maze.entrance, maze.exit)
            for at, side in zip(end, (maze.rows, maze.cols), strict=True)
        )
        known.free_size = (
            known.takes_mazes and not (written or sized) and (near_sides or known.free_ends)
        )
        if known.call and numbers & set(range(3, 300)):
            known.free_size = False
        oblong = bool(known.call) and "oblong" in known.traits
        known.keeps_square = maze.rows == maze.cols and not oblong


def _spellings_to_try(symbols: list[str]) -> list[tuple[str, str]]:
    """(wall, floor): 1 as floor, as judges have it; then 1 as wall; then the code's characters."""
    spelt = [
        (wall, floor)
        for wall, floors in _PAIRS.items()
        for floor in floors
        if wall in symbols or floor in symbols
    ]
    spelt.sort(key=lambda pair: -sum(symbol in symbols for symbol in pair))
    return [("0", "1"), ("1", "0"), *spelt[:2]]


def _grids(records: list[Record], are_literals: bool) -> list[Grid]:
    grids = []
    for number, record in enumerate(records[:30]):
        cells, rows = record.texts(4), record.number(3)
        cols = len(cells) // rows if rows > 0 else 0
        if 0 < cols <= MAX_SIDE and rows <= MAX_SIDE:
            table = [cells[at * cols : (at + 1) * cols] for at in range(rows)]
            grids.append(
                Grid(number if are_literals else None, record.number(1), record.text(2), table)
            )
    return grids


def _could_be_maze(grid: Grid) -> bool:
    counts, narrow = grid.counts, min(len(grid.rows), len(grid.rows[0])) == 2
    if "" in counts or len(counts) > _MAX_SYMBOLS:
        return False
    if _MAZE_NAME.search(grid.name):
        return True
    moves = narrow and ("-1" in counts or len(grid.rows) == len(grid.rows[0]))
    return (
        len(counts) > 1
        and not moves
        and sum(count for _, count in counts.most_common(2)) * 2 > counts.total()
    )


def _turned(cell: Cell, swapped: bool) -> Cell:
    return (cell[1], cell[0]) if swapped else cell


def _strays(grid: Grid, walk: Walk, swapped: bool, floor: str) -> int:
    """How many moves come from a cell that is neither floor nor a marker."""
    counts = grid.counts

    def is_open(cell: Cell) -> bool:
        symbol = grid.at(_turned(cell, swapped))
        return symbol is not None and (symbol == floor or (counts[symbol] == 1 and len(counts) > 2))

    if not walk.is_loop:
        return sum(not is_open(cell) for cell in walk.went_on_from)
    beside, strays = {move.cell for move in walk.moves[:1]}, 0
    for cell, _ in walk.moves:
        strays += 5 * (cell not in beside) + (not is_open(cell))
        if is_open(cell):
            beside.update(neighbour(cell, way) for way in DIRECTIONS)
    return strays


def _scattered(grid: Grid, floor: str, start: Cell, random: Random) -> Rows:
    """The grid with a quarter of its inner cells as wall, to tell rows from columns."""
    wall = next((s for s, _ in grid.counts.most_common() if s != floor), floor)
    rows, plain = grid.filled(floor), (wall, floor)
    for row, col in product(range(len(rows)), range(len(rows[0]))):
        edge = row in (0, len(rows) - 1) or col in (0, len(rows[0]) - 1)
        if rows[row][col] in plain and (row, col) not in (start, start[::-1]):
            is_wall = (edge and grid.rows[row][col] == wall) or random.random() < 0.25
            rows[row][col] = wall if is_wall else floor
    return rows
