"""Reading the maze that a program prints with its path drawn in."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice, product
from typing import NamedTuple

from webapp.maze.directions import OPPOSITE, Cell, neighbour
from webapp.maze.shortest import shortest_path
from webapp.messages import Message
from webapp.sources.programs.experiments import shape_of
from webapp.teaching.judging.claims import Claim, Reader, Sample, Samples
from webapp.teaching.judging.printed import PATH_WORDS, SEARCH_WORDS, said_in
from webapp.teaching.judging.printout import lines_of

Splitter = Callable[[str], list[str]]
_SPLITTERS: list[Splitter] = [
    lambda line: [a or b for a, b in re.findall(r"'(.)'|([^\s,\[\]]+)", line)],
    list,
    lambda line: list(line[::2]),
    lambda line: list(line[1::2]),
    lambda line: list(line[::3]),
    lambda line: list(line[1::3]),
]
"""Words, and then characters at each pitch."""


class Picture(NamedTuple):
    symbols: dict[Cell, str]
    heading: str


class Drawing(NamedTuple):
    split: Splitter
    symbols: frozenset[str]
    are_marks: bool
    """Whether those are the symbols of the path, or of all that is not on it."""
    is_exact: bool = False
    """Whether it means the path alone, and not all that was visited."""
    name: Message = Message("the path that it draws")

    def claim(self, run: Sample) -> Claim | None:
        if lines_of(run.walk) is None or len(shortest_path(run.maze)) in (1, 2):
            return None
        drawn = [marks for each in _pictures(run, self.split) if (marks := self.marks(each, run))]
        joined = [marks for marks in drawn if _joins(marks, run)]
        if joined:
            return Claim(True, flaw=self._flaw(joined[-1], run))
        if drawn and shortest_path(run.maze):
            broken = Message("The path that %(who)s draws does not join the entrance to the exit.")
            return Claim(None, flaw=broken)
        return Claim(False)

    def marks(self, picture: Picture, run: Sample) -> set[Cell]:
        cells = {c for c, s in picture.symbols.items() if (s in self.symbols) == self.are_marks}
        return cells - {run.maze.entrance, run.maze.exit}

    def _flaw(self, marks: set[Cell], run: Sample) -> Message | None:
        whole = {*marks, run.maze.entrance, *run.exits}
        for cell in sorted(marks - run.exits) if self.is_exact else []:
            if not run.maze.is_floor(cell):
                return Message("%(Who)s draws its path through the wall at %(cell)s.", cell=cell)
            around = run.maze.floor_around(cell, {*run.ways, *map(OPPOSITE.__getitem__, run.ways)})
            if len(whole.intersection(around)) < 2:
                return Message("The path that %(who)s draws has a dead end at %(cell)s.", cell=cell)
        return None


def drawing_readers(samples: Samples, run: Sample, island: Cell, follows: bool) -> list[Reader]:
    """`run` is on a corridor with one open cell beside it that the mouse cannot reach.

    One that reads the corridors as wrong may be out of step with the picture. So it is taken only
    where blanks part the cells, and the mouse was seen to search.
    """
    readers = list(_candidates(samples, run, island))
    right = (r for r in readers if r.claim(run) == r.claim(samples.other_corridor) == Claim(True))
    sure = (r for r in readers if r.is_exact and r.split is _SPLITTERS[0] and follows)
    return list(islice(chain(right, sure), 1))


def _candidates(samples: Samples, run: Sample, island: Cell) -> Iterator[Drawing]:
    path = shortest_path(run.maze)[1:-1]
    for split in _SPLITTERS if path and lines_of(run.walk) is not None else []:
        for picture in list(_pictures(run, split))[::-1][:4]:
            walls = {s for cell, s in picture.symbols.items() if not run.maze.is_floor(cell)}
            plain = frozenset({*walls, picture.symbols[island]})
            marks = frozenset(picture.symbols[cell] for cell in path) - plain
            reader = (
                Drawing(split, marks, True) if len(marks) == 1 else Drawing(split, plain, False)
            )
            if not marks or any(reader.claim(each) != Claim(False) for each in samples.sealed):
                continue
            # A picture of its own, or one called the path, that comes only with success.
            # Under "Path found", its marks may be all that was visited.
            is_called_path = PATH_WORDS.search(picture.heading) and not said_in(picture.heading)
            is_meant = len(plain) == 1 or is_called_path
            is_final = not any(
                reader.marks(each, sealed)
                for sealed in samples.sealed
                for each in _pictures(sealed, split)
            )
            is_exact = bool(
                is_meant
                and is_final
                and len(marks) == 1
                and not SEARCH_WORDS.search(picture.heading)
            )
            if 2 * len(reader.marks(picture, run)) > len(path):
                yield reader._replace(is_exact=is_exact)


def _pictures(run: Sample, split: Splitter) -> Iterator[Picture]:
    rows, cols, heading = run.maze.rows, run.maze.cols, ""
    lines = [part for line in lines_of(run.walk) or [] for part in re.split(r"\], ?\[", line)]

    def is_row(line: str) -> bool:
        cells = split(line)
        return len(cells) >= cols and not "".join(cells[cols:]).strip() and not _is_prose(line)

    for are_rows, group in groupby(filter(None, lines), is_row):
        block = list(group)
        if not are_rows:
            heading = shape_of(block[-1])
        for top in range(len(block) % rows, len(block), rows) if are_rows else []:
            table = [split(line) for line in block[top : top + rows]]
            cells = product(range(rows), range(cols))
            yield Picture({(row, col): table[row][col] for row, col in cells}, heading)


def _is_prose(line: str) -> bool:
    return any(len(set(word)) > 3 for word in re.findall("[a-z]{4,}", line.replace("False", "")))


def _joins(marks: set[Cell], run: Sample) -> bool:
    reached, left = [run.maze.entrance], marks | run.exits
    for cell in reached:
        beside = left.intersection(neighbour(cell, way) for way in run.ways)
        reached += beside
        left -= beside
    return not run.exits.isdisjoint(reached)
