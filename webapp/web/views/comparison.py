"""Figures about a whole maze, which do not change with the step."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from webapp.formats.drawing import shapes
from webapp.maze.maze import Maze
from webapp.maze.shortest import missing_directions, shortest_path
from webapp.sources.rules import RULES
from webapp.sources.solvers import SOLVERS, Setup, solve
from webapp.web.serving.runs import LIGHT_MOVES, is_large
from webapp.web.serving.turns import wait_for_turn


class Summary(NamedTuple):
    setup: Setup
    visits: int
    backtracks: int
    deepest: int
    path: int
    outcome: str
    complete: bool


class Shortest(NamedTuple):
    length: int
    line: str


other_directions = lru_cache(maxsize=16)(missing_directions)


def compare(shown: Setup) -> list[Summary]:
    """Every rule of this solver; or, if it has no rules, every solver that has none."""
    if shown.solver.follows_rules:
        return [_summary(replace(shown, rule=rule)) for rule in RULES.values()]
    others = (solver for solver in SOLVERS.values() if not solver.follows_rules)
    return [_summary(replace(shown, solver=solver)) for solver in others]


@lru_cache(maxsize=32)
def _summary(setup: Setup) -> Summary:
    if is_large(setup.maze) or not (t := solve(setup, LIGHT_MOVES)).complete:
        wait_for_turn(brief=not is_large(setup.maze))
        t = solve(setup)
    return Summary(
        setup, t.visits, t.backtracks, t.deepest, len(t.path_spots), t.outcome, t.complete
    )


@lru_cache(maxsize=16)
def shortest(maze: Maze, order: str, border: bool) -> Shortest:
    path = shortest_path(maze, order, border)
    return Shortest(len(path), shapes.segments_path(shapes.line_through(path)))
