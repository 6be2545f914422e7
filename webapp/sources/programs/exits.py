"""Finding the exit of a program whose maze does not mark one."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.maze.outlines import edge_cells, emptied, is_walled
from webapp.sources.programs.records import Record
from webapp.sources.programs.understanding import Rows, Understanding
from webapp.sources.programs.walks import Walk

_EXIT_NAME = re.compile("end|exit|goal|target|dest|finish|cheese|final", re.IGNORECASE)


def find_exit(
    known: Understanding,
    named: list[Record],
    compared: list[Cell],
    swapped: bool,
    walk_in: Callable[[Rows | None], Walk],
) -> None:
    """What the code calls its exit; else where it stops in an open room, if that is a usual place.

    The code comes first, because a faulty program may stop anywhere.
    """
    maze = known.maze
    assert maze

    def usable(cells: list[Cell]) -> list[Cell]:
        turned = [(col, row) if swapped else (row, col) for row, col in cells]
        return [cell for cell in turned if maze.is_floor(cell) and cell != maze.entrance]

    room = emptied(maze) if known.takes_mazes else maze
    walk = walk_in(known.rows_for(room))
    trodden = [move.cell for move in walk.moves if room.is_floor(move.cell)]
    last = trodden[-1] if trodden and (walk.finished or walk.is_loop) else None
    gaps = [cell for cell in edge_cells(maze) if maze.is_floor(cell) and cell != maze.entrance]
    said = usable(_cells([record for record in named if _EXIT_NAME.search(record.text(2))]))
    said += usable(compared)
    usual = gaps[-1] if gaps and is_walled(maze) else _far_corner(maze)
    on_edge = set(trodden[1:]) & set(edge_cells(maze))
    known.knows_exit = True
    if said:
        exit = last if last and last[::-1] == said[0] else said[0]
    elif last and last != usual and last in usable(_cells(named)):
        exit = last
    elif last and on_edge == {last} and len(gaps) > 1 and "far-corner" not in known.traits:
        exit, known.border = last if last in gaps else gaps[-1], True
    else:
        exit = usual
        stops_near = last and abs(last[0] - usual[0]) + abs(last[1] - usual[1]) <= 1
        turns_there = not walk.is_loop and usual in trodden and usual not in walk.went_on_from
        is_given = usual in usable(_cells(named)) and walk.ending and walk.ending.kind == "steps"
        known.knows_exit = bool(
            "far-corner" in known.traits or stops_near or turns_there or is_given
        )
    # A program whose exit is a wall in its own maze is not judged: the board cannot show that.
    known.knows_exit &= maze.is_floor(exit) and exit != maze.entrance
    known.maze = replace(maze, exit=exit if maze.is_floor(exit) else _last_floor(maze))


def _cells(named: list[Record]) -> list[Cell]:
    """Pairs, and integers that stand next to each other, as `end_row` and `end_col` do."""
    pairs = [record.cell(3) for record in named if len(record) > 4]
    singles = [record.number(3) for record in named if len(record) == 4]
    return [*pairs, *pairwise(singles)]


def _far_corner(maze: Maze) -> Cell:
    inset = int(is_walled(maze))
    corner = maze.rows - 1 - inset, maze.cols - 1 - inset
    return (inset, inset) if corner == maze.entrance else corner


def _last_floor(maze: Maze) -> Cell:
    return maze.cell_of_index(maze.walls.rindex(0))
