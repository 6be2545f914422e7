"""Finding a program's exit. A cell is the exit if sealing it changes what the program does."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from webapp.maze import edits
from webapp.maze.directions import DIRECTIONS, Cell
from webapp.maze.maze import Maze
from webapp.maze.outlines import edge_cells, emptied, is_walled, sides
from webapp.maze.shortest import shortest_path
from webapp.messages import Message
from webapp.sources.programs.experiments import Contrast, Lab
from webapp.sources.programs.records import Record
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.understanding import Position

_MAX_CANDIDATES = 7


class Hints(NamedTuple):
    markers: dict[Cell, str]
    """The symbols that the maze has just one of."""
    stated: list[Cell]
    """Cells that the code compares its position with."""
    named: list[Cell]
    """Cells that a variable holds, or the maze file."""


def hinted(survey: list[Record], named: list[Record], position: Position) -> list[list[Cell]]:
    """The stated cells and the named ones, the way round that `position` has them."""
    own = set(re.findall(r"\w+", f"{position.row} {position.col}"))
    tests = [set(record.texts(1)) for record in survey if record[0] == "equated"]
    goals = {name for names in tests if names & own for name in names - own}
    stated = _cells([record for record in named if record.text(2).rpartition(".")[2] in goals])
    stated += [record.cell(1) for record in survey if record[0] == "compared"]
    return [stated, _cells(named)]


def find_exit(lab: Lab, hints: Hints, spelt: list[str]) -> Contrast | None:
    """Settle the exit, or leave a doubt. A faulty program may never get to its exit, so one that
    no experiment confirms is still taken, if the program's own test states it."""
    known, maze = lab.known, lab.known.maze
    assert maze

    def usable(cells: list[Cell]) -> list[Cell]:
        return [c for c in dict.fromkeys(cells) if maze.is_floor(c) and c != maze.entrance]

    def choose(cell: Cell) -> Maze:
        known.markers = known.markers[0], hints.markers.get(cell, "")
        return replace(maze, exit=cell)

    gaps = usable(edge_cells(maze)) if is_walled(maze) else []
    usual = gaps[-1] if gaps else _far_corner(maze)
    stated = [cell for cell, symbol in hints.markers.items() if symbol in spelt] + hints.stated
    stated += [usual] * ("far-corner" in known.traits)
    stop, turns = (None, []) if hints.markers else _in_an_open_room(lab)
    turned = [stop] if stop and stop[::-1] in stated else []
    stated = usable(turned + stated)
    tried = usable([*stated, *hints.markers, *filter(None, [stop]), usual, *hints.named, *gaps])
    for cell in tried[:_MAX_CANDIDATES] if known.takes_mazes else []:
        if contrast := lab.contrast(choose(cell)):
            known.maze = choose(cell)
            if cell not in hints.markers:
                _look_for_other_exits(lab, contrast)
            if not stated or cell in stated or known.border:
                return contrast
            # It may stop too soon, on its way to the exit that its own test states.
            corridor = TrialMazes(replace(known, maze=choose(stated[0]))).corridor()
            if not contrast.finds(lab.walk_on(corridor)):
                known.maze = choose(cell)
                return contrast
            known.doubt = None
            break
    for cell in [c for c in [*hints.stated, usual] if maze.holds(c) and not maze.is_floor(c)][:2]:
        opened = edits.move_exit(maze, cell)
        if (
            known.follows
            and known.takes_mazes
            and not stated
            and (contrast := lab.contrast(opened))
        ):
            walled = Message(
                "Its own maze has a wall on the exit, %(cell)s: that is opened.", cell=cell
            )
            known.maze, known.opens_exit, known.notes = opened, True, [*known.notes, walled]
            return contrast
    # A search that stops or turns back at one usual cell, and at no other, has shown its exit.
    shown = usable([c for c in (stop, *turns) if c and (c == usual or c in hints.named)])
    known.maze = choose([*stated, *shown, *tried, maze.cell_of_index(maze.walls.rindex(0))][0])
    if not stated + shown:
        known.doubt = Message(
            "Which cell is the exit could not be told: sealing off %(cells)s changed nothing that "
            "it returns or prints. Mark the exit in the maze, or test for it, as in "
            "(r, c) == (3, 3).",
            cells=", ".join(map(str, tried[:_MAX_CANDIDATES] or [usual])),
        )
    return None


def _in_an_open_room(lab: Lab) -> tuple[Cell | None, list[Cell]]:
    """Where the search stops; and the cells from which it calls no neighbour, if there is one."""
    assert lab.known.maze
    room = emptied(lab.known.maze) if lab.known.takes_mazes else lab.known.maze
    walk = lab.walk_on(room, 300)
    trodden = [move.cell for move in walk.moves if room.is_floor(move.cell)]
    stop = trodden[-1] if trodden and (walk.finished or walk.is_loop) else None
    turns = [] if walk.is_loop else sorted(set(trodden) - walk.went_on_from)
    return stop, turns if len(turns) == 1 else []


def _look_for_other_exits(lab: Lab, contrast: Contrast) -> None:
    """With its exit walled up, is any other open cell of the border a way out?"""
    known, maze = lab.known, lab.known.maze
    assert maze
    if maze.exit not in edge_cells(maze):
        return
    around = [maze.exit, *maze.floor_around(maze.exit, DIRECTIONS)]
    open_sides = [
        [cell for cell in side if maze.is_floor(cell) and cell not in (maze.entrance, *around)]
        for side in sides(maze.rows, maze.cols)
    ]
    ways_out = []
    for cell in {side[len(side) // 2] for side in open_sides if side}:
        corridor = TrialMazes(replace(known, maze=replace(maze, exit=cell))).corridor()
        blocked = edits.paint(corridor, around, wall=True)
        if shortest_path(blocked):
            ways_out.append(contrast.finds(lab.walk_on(blocked)))
    known.border = bool(ways_out) and all(ways_out)
    if any(ways_out) and not known.border:
        known.doubt = Message("Several cells end its search, so no one exit can be tried.")


def _cells(named: list[Record]) -> list[Cell]:
    """Pairs, and integers that stand next to each other, as `end_row` and `end_col` do."""
    pairs = [record.cell(3) for record in named if len(record) > 4]
    singles = [record.number(3) for record in named if len(record) == 4]
    return [*pairs, *pairwise(singles), *((n, n) for n in singles if len(singles) == 1)]


def _far_corner(maze: Maze) -> Cell:
    inset = int(is_walled(maze))
    corner = maze.rows - 1 - inset, maze.cols - 1 - inset
    return (inset, inset) if corner == maze.entrance else corner
