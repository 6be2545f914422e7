"""The recursive solver. `visit` is the whole algorithm; the rest is bookkeeping."""

import sys
from array import array

from webapp.core.maze import DIRECTIONS, Maze
from webapp.core.rules import CLASSIC, DEFAULT_ORDER, REMEMBER, Rule
from webapp.core.trace import BACKTRACK, OVERFLOW, RETURN, START, VISIT, Trace

BUDGET = 200_000
"""The most visits and backtracks a trace holds."""

FLOOR, MARKED, WALL = 0, 1, 2


def solve(
    maze: Maze,
    rule: Rule = CLASSIC,
    order: str = DEFAULT_ORDER,
    budget: int = BUDGET,
    remembered: Trace | None = None,
) -> Trace:
    """Send the mouse in, and record all that it does.

    A caller that has the trace of `remember` for this maze and order can spare its second solve.
    """
    allow_deep_recursion()
    grid = walled_grid(maze)
    directions = [DIRECTIONS[letter] for letter in order]
    mark = MARKED if rule.marks else FLOOR
    cols, exit = maze.cols, maze.index(maze.exit)
    kinds, cells = [START], [maze.index(maze.entrance)]

    def visit(row: int, col: int, depth: int) -> bool:
        cell = row * cols + col
        cells.append(cell)
        if depth > rule.max_depth or len(kinds) > budget:
            kinds.append(OVERFLOW)
            return True  # Ends every waiting call, far more cheaply than an exception would.
        kinds.append(VISIT)
        grid[row][col] = mark
        found = False
        if cell == exit:
            found = rule.stops_at_exit
        else:
            for down, right in directions:
                r, c = row + down, col + right
                if grid[r][c] == FLOOR and visit(r, c, depth + 1):
                    found = True
                    break
        if not found and rule.unmarks:
            grid[row][col] = FLOOR
        cells.append(cell)
        kinds.append(RETURN if found else BACKTRACK)
        return found

    found = visit(*maze.entrance, depth=1)
    events, places = bytes(kinds), array("H", cells)
    # `visit` refers to itself, so all that it holds would wait for the garbage collector.
    for working in grid, kinds, cells:
        working.clear()

    if OVERFLOW in events:
        found, end = False, events.index(OVERFLOW) + 1
    else:
        end = len(events)
    complete = found or end - 1 <= budget
    kept = end if complete else budget + 1
    if found:
        path = places[events.index(RETURN) :][::-1]
    elif not complete or not rule.stops_at_exit:
        # Every marking rule finds the same first path, and `remember` needs only linear time.
        path = (remembered or solve(maze, REMEMBER, order)).path_cells
    else:
        path = array("H")
    return Trace(maze, rule, order, events[:kept], places[:kept], complete, path)


def walled_grid(maze: Maze) -> list[list[int]]:
    """The maze as the lesson's array, plus a last row and column of wall.

    Index -1 lands on those too, so the outside is wall on all four sides.
    """
    rows = [[WALL * wall for wall in row] + [WALL] for row in maze.wall_rows()]
    return [*rows, [WALL] * (maze.cols + 1)]


def allow_deep_recursion() -> None:
    """A path can pass through every cell, one call each.

    Calls between Python functions use no C stack, so this is safe for them. Recursive parsers
    written in C (json, ast) lose their guard, so users' text must never reach one.
    """
    needed = CLASSIC.max_depth + 1000
    if sys.getrecursionlimit() < needed:
        sys.setrecursionlimit(needed)
