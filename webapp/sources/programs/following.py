"""Following a program as it stands: a few short runs show where its maze and its mouse are."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise, product, takewhile

from webapp.maze.directions import Cell, way_between
from webapp.maze.maze import Maze
from webapp.maze.outlines import edge_cells, is_walled
from webapp.messages import Message
from webapp.sources.programs import freedom, our_maze
from webapp.sources.programs.doubts import doubt_about, sees_what_is_written, walks_the_corridors
from webapp.sources.programs.endings import Ending, notes_in
from webapp.sources.programs.exits import Hints, find_exit, hinted
from webapp.sources.programs.experiments import Contrast, Lab
from webapp.sources.programs.feeds import Feed, samples_of, ways_in
from webapp.sources.programs.forms import Rows
from webapp.sources.programs.grids import MAZE_NAME, Grid, could_be_maze, grids_in
from webapp.sources.programs.legends import OTHER_SYMBOL, find_legend, floors_to_try, read_grid
from webapp.sources.programs.our_maze import OUR_ROOM, OURS
from webapp.sources.programs.positions import find_positions, jumps, standing_still
from webapp.sources.programs.program import Program
from webapp.sources.programs.records import Record
from webapp.sources.programs.runner import Runner
from webapp.sources.programs.understanding import Understanding

_STARTS = "SsAPM@"
_MAX_SEARCHES, _PATIENCE = 4, 1.5
_ASKED_SIZE = 6, 6
"""For a program that asks how large a maze to make."""
_NO_MAZE = Message(
    "No maze was found with a call or a loop that moves through it one cell at a time, so there "
    "is nothing to try on other mazes."
)


def follow(program: Program, runner: Runner) -> Understanding:
    return _Follower(program, runner).follow()


class _Follower:
    def __init__(self, program: Program, runner: Runner) -> None:
        self._program, self._survey = program, runner.survey()
        self._known = Understanding(
            program,
            Feed.as_given(program),
            notes=notes_in(self._survey, program),
            traits=frozenset(self._listed("traits")),
            gives_values=frozenset(self._listed("returns")),
        )
        self._lab = Lab(self._known, runner)
        self._probes: list[Record] = []
        self._jumps = self._is_a_puzzle = self._is_confirmed = False
        self._literals = grids_in([record for record in self._survey if record[0] == "grid"], True)

    def follow(self) -> Understanding:
        known = self._known
        if ending := Ending.of(self._survey, self._program):
            known.syntax_error, known.doubt = ending, ending.message
            return known
        self._find_the_way_in()
        grids, own = self._grids(), self._probes
        is_idle = not any(record[0] == "probe" for record in own) and not known.feed.form
        is_unfed = known.feed.is_guessed or ("input" in known.traits and not known.feed.stdin)
        if (is_idle and not known.positions) or (not grids and (is_unfed or not known.positions)):
            self._give_it_a_maze()
        for grid, symbol in [(g, s) for g in grids[:2] for s, _ in g.counts.most_common(2)]:
            if not (known.positions or known.maze):  # Its own maze may have let it take no step.
                self._use(grid)
                self._probe(grid.filled(symbol))
        if not (known.positions or known.maze):
            self._probes = own
            self._read_unfollowed([grid for grid in grids if len(grid.counts) > 1])
        elif not known.maze and (used := self._grid_in_use(grids)):
            self._read(used)
        elif not known.maze:
            self._read_computed()
        if known.doubt and self._is_a_puzzle:
            known.maze, known.doubt = None, None
        if not known.maze:
            known.position, known.doubt = None, known.doubt or _NO_MAZE
            known.free_size = known.free_ends = False
        elif not known.takes_mazes and known.traits & {"files", "input"}:
            known.doubt = Message(
                "No other maze could be put in the place of its own, which it computes, or reads "
                "in a form that was not understood."
            )
        elif not known.takes_mazes:
            known.doubt = Message(
                "The maze is computed, so no other can be put in its place. Write one out in the "
                "code, or read it from a file."
            )
        return known

    def _listed(self, kind: str) -> list[str]:
        return [text for record in self._survey if record[0] == kind for text in record.texts(1)]

    def _probe(self, rows: Rows | None) -> None:
        known = self._known
        self._probes = self._lab.probe(rows)
        found = find_positions(self._probes)
        known.positions = [each for position in found for each in (position, position.swapped)]
        chosen = (each for each in known.positions if str(each) == self._program.position)
        known.position = next(chain(chosen, found), None)

    def _find_the_way_in(self) -> None:
        """The first with which it walks; else the first with which it gets to its end."""
        known, tried = self._known, list[tuple[bool, int, bool, int, Feed, list[Record]]]()
        shape = next((g.size for g in self._literals if could_be_maze(g)), _ASKED_SIZE)
        for feed in self._patiently(ways_in(self._program, known.traits, shape)):
            known.feed = feed
            self._probe(None)
            if known.positions:
                return
            ending = Ending.of(self._probes, self._program)
            has_no_maze = known.feed.is_guessed and not (known.feed.form or self._literals)
            progress = len({record.text(1) for record in self._probes if record[0] == "probe"})
            tried.append((has_no_maze, -progress, bool(ending), len(tried), feed, self._probes))
        *_, known.feed, self._probes = min(tried)

    def _grids(self) -> list[Grid]:
        """Those that may be its maze; or only the one that the student has chosen."""
        known, form = self._known, self._known.feed.form
        forms = samples_of(self._program)
        if form and known.feed.on_input:
            forms = {"" if not known.feed.replaces else known.feed.replaces[0]: form}
        grids = [Grid(None, name, name, form.rows, form) for name, form in forms.items()]
        grids += filter(could_be_maze, self._literals)
        known.grids = [grid.place for grid in grids if grid.place]
        return [grid for grid in grids if grid.place == self._program.grid != ""] or grids

    def _use(self, grid: Grid) -> None:
        known = self._known
        known.grid = grid.place
        known.feed = replace(
            known.feed, literal=grid.literal, form=grid.form, variable="", symbols=()
        )
        if grid.is_overwritten:
            known.feed = replace(known.feed, variable=grid.name, symbols=tuple(chain(*grid.rows)))

    def _give_it_a_maze(self) -> None:
        """Try each likely way and spelling, and keep the first that walks as a mouse would."""
        known, before, probes = self._known, replace(self._known), self._probes
        tried: list[tuple[int, int, Understanding]] = []
        for known.feed in self._feeds_of_our_maze():
            self._probe(known.rows_of(OUR_ROOM))
            self._jumps |= jumps(self._probes)
            if known.position and (fit := our_maze.fit(self._lab)):
                tried.append((fit, -len(tried), replace(known)))
                if fit == our_maze.TO_THE_EXIT:
                    break
        if tried and (max(tried)[0] > 1 or not before.positions):
            self._go_back_to(max(tried)[2])
            self._probe(known.rows_of(OUR_ROOM))
            self._read(Grid(None, "", "", known.rows_of(OURS), known.feed.form))
            return
        for feed in [] if self._jumps or before.positions else self._feeds_of_our_maze():
            known.feed, known.maze, known.position = feed, OURS, None
            if our_maze.answers_a_judge(self._lab):
                return
        self._go_back_to(before)
        self._probes = probes

    def _feeds_of_our_maze(self) -> Iterator[Feed]:
        calls = list(self._lab.runner.calls_to_try(self._survey))
        return self._patiently(our_maze.feeds_to_try(self._known, self._listed("symbols"), calls))

    def _patiently(self, feeds: Iterator[Feed]) -> Iterator[Feed]:
        """A program that is given the wrong thing may take all its time on each."""
        runner = self._lab.runner
        limit = runner.spent + _PATIENCE
        return takewhile(lambda _: runner.spent < limit, feeds)

    def _go_back_to(self, before: Understanding) -> None:
        vars(self._known).update(vars(before))

    def _grid_in_use(self, grids: list[Grid]) -> Grid | None:
        """The first grid that the walk depends on; or the only one, if it depends on none."""
        known, lab = self._known, self._lab
        mixed = [grid for grid in grids if len(grid.counts) > 1]
        texts = [grid for grid in mixed if grid.form]
        candidates = [*texts[:2], *[grid for grid in mixed or grids if not grid.form][:5]]
        is_plain = len(mixed) == 1 and not (texts or self._program.stdin or self._program.grid)
        searches = range(_MAX_SEARCHES if self._program.grid else 1)
        for known.search, grid in product(searches, [] if is_plain else candidates):
            self._use(grid)
            symbols = [symbol for symbol, _ in grid.counts.most_common(2)]
            symbols += [OTHER_SYMBOL.get(symbols[0], "#")]
            one, other = (lab.walk(grid.filled(symbol), 30) for symbol in symbols[:2])
            if one.moves != other.moves:
                return self._text_in_use(texts) if grid.form else grid
        known.search = 0
        if mixed and not (texts or self._program.stdin):
            return mixed[0]
        self._use(Grid(None, "", "", []))
        return None

    def _text_in_use(self, texts: list[Grid]) -> Grid:
        """Of several maze files, the one on which it walks as it does when left to itself."""
        known = self._known
        own = self._lab.walk(None, 80).moves
        for grid in texts[:8]:
            self._use(grid)
            if self._lab.walk(grid.rows, 80).moves == own:
                return grid
        known.feed = replace(known.feed, opens_it=False)
        return texts[0]

    def _read_computed(self) -> None:
        """A maze that was computed is in sight as the search begins. Another may be written in."""
        known, position = self._known, self._known.position
        seen = [
            Record([record[0], "", *record[2:]])
            for record in self._lab.probe(None, grids=True)
            if record[0] == "seen" and position and record.text(1) == position.function
        ]
        grids = [grid for grid in grids_in(seen, False) if could_be_maze(grid)]
        grids.sort(key=lambda grid: (not MAZE_NAME.search(grid.name), len(grid.counts) < 2))
        before = replace(known)
        for grid in [grid for grid in grids if len(grid.counts) > 1][:2]:
            self._read(grid._replace(is_overwritten=True))
            walks = not known.doubt and (self._is_confirmed or walks_the_corridors(self._lab))
            if walks and sees_what_is_written(self._lab, grid):
                return
            self._go_back_to(before)
        if grids:
            self._read(grids[0])

    def _read(self, grid: Grid) -> None:
        """Settle which symbol is floor, which way round the position is, and where the ends are."""
        known, lab, position = self._known, self._lab, self._known.position
        assert position
        self._use(grid)
        self._is_confirmed = False
        own = grid.rows if known.feed.call else None
        walk = lab.walk(own)
        if not walk.moves:
            return
        legend = find_legend(lab, grid, walk)
        if grid.at(entrance := legend.cell(walk.moves[0].cell)) is None:
            return
        starts = [grid.find(symbol) for symbol in _STARTS if grid.counts[symbol] == 1]
        if walk.is_loop and starts and way_between(starts[0], entrance):
            known.skips_entrance = grid.at(entrance) == legend.floor
            entrance = starts[0] if known.skips_entrance else entrance
        trodden = list(map(legend.cell, walk.went_on_from))
        markers = read_grid(known, grid, legend.floor, entrance, trodden)
        named = [r for r in self._probes if r[0] == "named" and r.text(1) == position.function]
        stated, held = (
            list(map(legend.cell, each)) for each in hinted(self._survey, named, position)
        )
        known.position = position.swapped if legend.swapped else position
        known.origin = legend.origin
        contrast = self._find_exit(grid, Hints(markers, stated, held + _cells_beside(grid)))
        known.doubt = doubt_about(lab, grid, bool(contrast)) or known.doubt
        self._is_confirmed = bool(contrast)
        self._is_a_puzzle = not contrast and sum(map(str.isdigit, grid.counts)) > 3
        if (
            known.doubt
            and known.takes_mazes
            and (walk.is_loop or grid.form)
            and not grid.is_overwritten
            and not walk.first_jump
        ):
            # What was taken for its mouse may be something else, and its answer still be read.
            doubted = replace(known)
            known.position, known.origin, known.doubt = None, (0, 0), None
            if not self._reads_as_a_black_box(grid):
                self._go_back_to(doubted)

    def _find_exit(self, grid: Grid, hints: Hints) -> Contrast | None:
        known, spelt = self._known, self._listed("symbols")
        contrast = find_exit(self._lab, hints, spelt)
        given = [*known.feed.stdin.split()[:20], *known.feed.arguments, *self._listed("numbers")]
        numbers = {int(n) for n in given if n.isascii() and n.isdigit() and len(n) < 9}
        twins = [g for g in self._literals if g.size == grid.size and not could_be_maze(g)]
        freedom.by_its_code(known, numbers, spelt, sized=bool(twins) and not known.feed.call)
        freedom.by_trying(self._lab, contrast)
        return contrast

    def _read_unfollowed(self, grids: list[Grid]) -> None:
        """With no mouse to follow, it may still answer rightly; or it never takes a step."""
        known, given = self._known, self._known.feed
        known.position = None
        if jumps(self._probes):
            return
        if any(map(self._reads_as_a_black_box, grids[:2])):
            return
        known.maze, known.floor = None, ""
        known.position = standing_still(
            self._probes,
            [*self._listed("recursive"), *known.gives_values.intersection(self._listed("idle"))],
        )
        if known.position and grids and not given.is_guessed:
            self._read(grids[0])
        else:
            known.feed = given

    def _reads_as_a_black_box(self, grid: Grid) -> bool:
        known = self._known
        self._use(grid)
        known.floor = ""
        for floor in floors_to_try(grid, known):
            for entrance in _entrances(grid, floor):
                markers = read_grid(known, grid, floor, entrance, [])
                is_confirmed = self._find_exit(grid, Hints(markers, [], _cells_beside(grid)))
                if is_confirmed and not (known.doubt or doubt_about(self._lab, grid, True)):
                    return True
                known.doubt = None
        return False


def _cells_beside(grid: Grid) -> list[Cell]:
    """The numbers in a maze file that may be its ends, counted from 0 or from 1, the last first."""
    pairs = list(pairwise(grid.form.numbers))[::-2] if grid.form else []
    return [
        (r - less, c - less) for less in (0, 1) for pair in pairs for r, c in (pair, pair[::-1])
    ]


def _entrances(grid: Grid, floor: str) -> list[Cell]:
    """A marker; else the first gap in its wall, or its first corner."""
    singles = [symbol for symbol, count in grid.counts.items() if count == 1 and symbol != floor]
    if marked := [symbol for symbol in _STARTS + "2" if symbol in singles]:
        return [grid.find(marked[0])]
    walls = bytes(symbol != floor for symbol in chain.from_iterable(grid.rows))
    maze = Maze(*grid.size, walls, grid.find(floor), grid.find(floor))
    gaps = list(filter(maze.is_floor, edge_cells(maze)))
    return list(filter(maze.is_floor, [*gaps[:1], (1, 1)][:1] if is_walled(maze) else [(0, 0)]))
