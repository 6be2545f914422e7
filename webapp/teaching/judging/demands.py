"""What a teacher may require of a program, beyond right answers."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from webapp.maze.directions import DIRECTION_NAMES, Cell, way_between
from webapp.messages import InputError, Message, excerpt
from webapp.sources.programs.walks import Walk

REQUIREMENTS = {
    "recursion": Message("recursion"),
    "order": Message("the order of directions"),
    "all-paths": Message("all paths"),
    "shortest": Message("a shortest path"),
}


class Demands(NamedTuple):
    order: str = ""
    """The directions that it is held to. With none, it is held to those that it uses."""
    require: tuple[str, ...] = ()


def parse_requirements(text: str) -> tuple[str, ...]:
    names = {name.strip().lower() for name in text.split(",")} - {""}
    if unknown := sorted(names - REQUIREMENTS.keys()):
        raise InputError(
            "“%(name)s” cannot be required. Choose from: %(names)s.",
            name=excerpt(unknown[0]),
            names=", ".join(REQUIREMENTS),
        )
    return tuple(name for name in REQUIREMENTS if name in names)


def out_of_order(walk: Walk, ways: tuple[str, ...]) -> tuple[Message, int] | None:
    """The first move that comes after one which it should have come before."""
    tried: dict[int, list[int]] = defaultdict(list)
    for number, parent in enumerate(_parents(walk, ways)):
        tried[parent] += [number] if parent >= 0 else []
    for parent, moves in tried.items():
        here = walk.moves[parent].cell
        taken = [(way_between(here, walk.moves[n].cell) or "", n) for n in moves]
        for (first, before), (second, after) in pairwise(each for each in taken if each[0] in ways):
            if ways.index(first) > ways.index(second):
                message = Message(
                    "At %(cell)s %(who)s tries %(first)s before %(second)s, but the task asks for "
                    "the order %(order)s.",
                    cell=here,
                    first=DIRECTION_NAMES[first],
                    second=DIRECTION_NAMES[second],
                    order="".join(ways) if max(map(len, ways)) == 1 else ",".join(ways),
                )
                return message, min(before, after)
    return None


def _parents(walk: Walk, ways: tuple[str, ...]) -> list[int]:
    """For a loop, each new cell's is the first cell taken that has it for a neighbour."""
    if not walk.is_loop:
        return [move.parent for move in walk.moves]
    first: dict[Cell, int] = {}
    parents = []
    for number, (cell, _) in enumerate(walk.moves):
        beside = (n for old, n in first.items() if way_between(old, cell) in ways)
        parents.append(-1 if cell in first else next(beside, -1))
        first.setdefault(cell, number)
    return parents


def is_deep(walk: Walk) -> bool:
    """Whether a loop is no queue. Its takes then do not show in which order it tried the cells."""
    parents = [parent for parent in _parents(walk, ("R", "D", "L", "U")) if parent >= 0]
    return parents != sorted(parents)
