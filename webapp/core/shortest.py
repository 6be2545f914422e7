"""Breadth-first search: the yardstick for the path that recursion finds."""

from collections import deque

from webapp.core.maze import DIRECTIONS, Cell, Maze
from webapp.core.solver import FLOOR, MARKED, walled_grid


def shortest_path(maze: Maze) -> list[Cell]:
    """A path with the fewest cells, or no cells if there is none."""
    grid = walled_grid(maze)
    came_from: dict[Cell, Cell] = {}
    frontier = deque([maze.entrance])
    while frontier and frontier[0] != maze.exit:
        row, col = cell = frontier.popleft()
        for down, right in DIRECTIONS.values():
            r, c = row + down, col + right
            if grid[r][c] == FLOOR:
                grid[r][c] = MARKED
                came_from[r, c] = cell
                frontier.append((r, c))
    if not frontier:
        return []
    path = [maze.exit]
    while path[-1] != maze.entrance:
        path.append(came_from[path[-1]])
    return path[::-1]
