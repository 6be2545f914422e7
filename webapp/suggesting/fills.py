"""Telling a search that has no exit, such as a flood fill or a word search, from a maze solver."""

import re

from webapp.checking.families import usual_carver
from webapp.running.jobs import Watch
from webapp.running.program import Program
from webapp.suggesting.lab import Lab
from webapp.suggesting.layouts import Layout
from webapp.suggesting.words import has_words

_MAZE_SYMBOLS = 4
"""The most symbols that a maze has: wall, floor, entrance and exit."""
_MAZE_WORD = re.compile(r"maze|lab[yie]r[iy]n|迷[宮宫]|미로", re.I)
_GRID_IN_CODE = re.compile(rf"\]\s*\[|grid|board|matrix|wall|{_MAZE_WORD.pattern}", re.I)


def has_no_exit(lab: Lab, layout: Layout) -> bool:
    """Whether the search fills a whole open room, and no run or test in the code shows an exit.

    A wrong or unfinished solver names its exit, or stops before it fills the room. Sealing any cell
    changes the numbers that a fill prints, so only an answer in words shows that there is an exit.
    """
    grid, spec, _, mouse, exit = layout
    if exit.is_stated or not mouse or _tests_for_a_cell(lab, mouse.watch):
        return False
    if exit.answer and has_words(exit.answer.yes + exit.answer.no):
        return False
    if len(grid.counts) > _MAZE_SYMBOLS and not layout.is_followed and not exit.is_confirmed:
        return True
    room = usual_carver(spec).room
    walk = mouse.walk_in(lab.run_on(spec, room, mouse.watch))
    if not walk or not (walk.has_returned or walk.is_loop):
        return False
    if exit.is_confirmed and (walk.is_loop or room.exit not in walk.went_on_from):
        return False
    return len(set(filter(room.is_floor, walk.cells))) == room.walls.count(0)


def _tests_for_a_cell(lab: Lab, watch: Watch) -> bool:
    """Whether the code tests for one cell, as `row == rows and col == cols` does."""
    row, col = map(re.escape, (watch.first, watch.second))
    either = f"(?:{row}|{col})"
    test = rf"\b{either} ?==[^:;|]{{1,40}}(?:\band\b|&&)[ (]*{either} ?==|\({row}, ?{col}\) ?=="
    return bool(re.search(test, lab.hints.code))


def mentions_a_maze(program: Program) -> bool:
    return any(_MAZE_WORD.search(file.text) for file in program.sources)


def mentions_a_grid(program: Program) -> bool:
    """Whether the code indexes a table by row and column, or has a word for a maze.

    Without either, two numbers that change by one, as in `choose(n - 1, k)`, are not a position.
    """
    return any(_GRID_IN_CODE.search(file.text) for file in program.sources)
