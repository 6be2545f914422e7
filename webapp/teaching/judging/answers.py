"""Which of a program's values is its answer, and what that value claims."""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from webapp.maze.directions import STRAIGHT, Cell, neighbour, way_between
from webapp.maze.maze import Maze
from webapp.sources.programs.understanding import Understanding
from webapp.sources.programs.walks import Answer, Walk

_CELL = re.compile(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})")
_NO_ANSWER = re.compile("main|test|demo|run|print|show|display|draw", re.IGNORECASE)
_WANTS_THE_BEST = re.compile(r"short|best|optim|\bmin|_min|long|limit|max_", re.IGNORECASE)
_WANTS_THEM_ALL = re.compile("count|all|paths|ways|routes|num", re.IGNORECASE)


class Samples(NamedTuple):
    """Runs on four mazes whose right answers nobody could dispute."""

    corridor: Walk
    two_routes: Walk
    sealed_exit: Walk
    sealed_entrance: Walk


class Claim(NamedTuple):
    found: bool
    total: int | None
    """How many paths, if the program lists or counts them all."""
    paths: list[list[Cell]]


class Reader(NamedTuple):
    key: tuple[str, str]
    nothing: Answer
    """What it gives when there is no path, besides any empty value."""
    counts: bool = False
    swapped: bool | None = None
    """Whether its cells are (col, row); None if they are not understood."""

    def claim(self, walk: Walk, maze: Maze, exits: frozenset[Cell]) -> Claim | None:
        answer = walk.answers.get(self.key)
        if answer is None:
            return None
        if answer == self.nothing or answer.is_nothing:
            return Claim(False, 0 if self.counts else None, [])
        paths = [] if self.swapped is None else _paths(answer, maze, exits, self.swapped)
        return Claim(True, _count(answer) if self.counts else None, paths)


def find_reader(
    samples: Samples, known: Understanding, corridor: Maze, source: str
) -> Reader | None:
    """The outermost result that can be read as an answer; failing that, a variable that is one."""
    keys = list(dict.fromkeys(key for walk in samples for key in walk.answers))
    results = [key for key in keys if key[0] == "result" and _function(key) in known.gives_values]
    variables = [key for key in keys if key[0] == "variable"]
    readers = {key: _reader(key, samples, known, corridor, source) for key in keys}
    collected = next((r for key in variables if (r := readers[key]) and r.counts), None)
    for key in reversed(results):
        if reader := readers[key]:
            return reader
        # What never changes is a wrong answer, unless the program keeps its answer elsewhere.
        values = {walk.answers.get(key) for walk in samples}
        [value] = values if len(values) == 1 else [None]
        plain = value and (value.is_nothing or value.kind == "truth")
        if plain and not collected and not _NO_ANSWER.match(key[1]) and " " not in key[1]:
            return Reader(key, Answer("empty", ""))
    return collected or next(filter(None, map(readers.get, variables)), None)


def is_path(cells: list[Cell], maze: Maze, exits: frozenset[Cell], ways: tuple[str, ...]) -> bool:
    steps_are_moves = all(way_between(a, b) in ways for a, b in pairwise(cells))
    return steps_are_moves and all(map(maze.is_floor, cells)) and cells[-1] in exits


def _function(key: tuple[str, str]) -> str:
    return key[1].partition(" ")[0]


def _reader(
    key: tuple[str, str], samples: Samples, known: Understanding, corridor: Maze, source: str
) -> Reader | None:
    one, two, sealed, boxed = (walk.answers.get(key) for walk in samples)
    if not boxed and samples.sealed_entrance.ending and samples.sealed_entrance.ending.on_purpose:
        sealed = boxed = Answer("empty", "")  # It raises an exception to say that there is no path.
    if not (one and boxed):
        return None
    is_result, exits = key[0] == "result", corridor.exits(known.border)
    values = [value for value in (one, two, sealed, boxed) if value]
    if is_result and all(value.kind == "truth" for value in values) and len(set(values)) > 1:
        inverted = one.is_nothing and not boxed.is_nothing and sealed == boxed
        return None if inverted else Reader(key, Answer("empty", ""))
    speaks_for_itself = (
        is_result and boxed.is_nothing and (one.kind in ("path", "paths") or one.value == "1")
    )
    if one == boxed or one.is_nothing or not (sealed == boxed or speaks_for_itself):
        return None
    if one.kind not in ("truth", "number", "path", "paths") and not is_result:
        return None
    swapped = None
    for guess in False, True:
        paths = _paths(one, corridor, exits, guess)
        if swapped is None and paths and all(_could_be_path(p, corridor, exits) for p in paths):
            swapped = guess
    # Directions and empty paths can be read in one way only, and so are judged even if wrong here.
    if swapped is None and is_result and one.kind in ("path", "paths") and "," not in one.value:
        swapped = False
    counts = False
    if one.kind in ("number", "paths") and not _WANTS_THE_BEST.search(source):
        diagonal = "diagonal" in known.traits and one.kind == "paths"
        several = bool(two and (_count(two) or 0) > 1)
        named = is_result and bool(_WANTS_THEM_ALL.search(key[1]))
        counts = (_count(one) == 1 or diagonal) and (several or named)
    if not is_result and not (counts or one.kind == "truth" or swapped is not None):
        return None
    return Reader(key, boxed, counts, swapped)


def _could_be_path(cells: list[Cell], maze: Maze, exits: frozenset[Cell]) -> bool:
    return is_path(cells, maze, exits, (*STRAIGHT, "UR", "DR", "DL", "UL"))


def _count(answer: Answer) -> int | None:
    number = answer.value.partition("|")[0]
    is_count = answer.kind in ("number", "paths") and re.fullmatch("[0-9]{1,18}", number)
    return int(number) if is_count else None


def _paths(answer: Answer, maze: Maze, exits: frozenset[Cell], swapped: bool) -> list[list[Cell]]:
    if answer.kind not in ("path", "paths"):
        return []
    spelt = answer.value.split("|")[answer.kind == "paths" :]
    return [_path(text.split(), maze, exits, swapped) for text in spelt]


def _path(words: list[str], maze: Maze, exits: frozenset[Cell], swapped: bool) -> list[Cell]:
    """From the entrance, whichever way the program lists it, and with or without its ends."""
    if all(word in STRAIGHT for word in words):
        return list(accumulate(words, neighbour, initial=maze.entrance))
    pairs = [(int(m[1]), int(m[2])) for m in map(_CELL.fullmatch, words) if m]
    cells = [(col, row) if swapped else (row, col) for row, col in pairs] or [maze.entrance]
    if cells[-1] == maze.entrance or (cells[0] in exits and cells[-1] not in exits):
        cells.reverse()
    if cells[0] != maze.entrance:
        cells.insert(0, maze.entrance)
    beside = [cell for cell in sorted(exits) if way_between(cells[-1], cell)]
    return cells if cells[-1] in exits else cells + beside[:1]
