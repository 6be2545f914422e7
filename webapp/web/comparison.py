"""Figures about a whole maze, which do not change with the step."""

from functools import lru_cache
from typing import NamedTuple

from webapp.core.maze import Maze
from webapp.core.rules import REMEMBER, RULES, Rule
from webapp.core.shortest import shortest_path
from webapp.core.solver import solve
from webapp.core.trace import Trace
from webapp.formats import shapes


class Summary(NamedTuple):
    rule: Rule
    visits: int
    backtracks: int
    deepest: int
    path: int
    outcome: str
    complete: bool


class Shortest(NamedTuple):
    length: int
    line: str


@lru_cache(maxsize=4)
def compare_rules(shown: Trace) -> list[Summary]:
    """Every rule on the maze of the trace that is shown. None is solved twice."""
    maze, order = shown.maze, shown.order
    known = {shown.rule: shown}
    remembered = known[REMEMBER] = known.get(REMEMBER) or solve(maze, REMEMBER, order)
    traces = (
        known.get(rule) or solve(maze, rule, order, remembered=remembered)
        for rule in RULES.values()
    )
    return [
        Summary(t.rule, t.visits, t.backtracks, t.deepest, len(t.path_cells), t.outcome, t.complete)
        for t in traces
    ]


@lru_cache(maxsize=16)
def shortest(maze: Maze) -> Shortest:
    path = shortest_path(maze)
    return Shortest(len(path), shapes.segments_path(shapes.line_through(path)))
