"""Each solver with nothing recorded and no helper called: what recording is measured against."""

from collections import deque
from functools import partial

from webapp.maze.directions import DIRECTIONS


def _grid(maze):
    """With a last row and column of wall, on which index -1 lands too."""
    rows = [[2 * wall for wall in row] + [2] for row in maze.wall_rows()]
    return [*rows, [2] * (maze.cols + 1)]


def look_first(maze, order):
    grid, directions = _grid(maze), [DIRECTIONS[letter] for letter in order]
    exit_row, exit_col = maze.exit

    def visit(row, col):
        grid[row][col] = 1
        if row == exit_row and col == exit_col:
            return True
        for down, right in directions:
            if grid[row + down][col + right] == 0 and visit(row + down, col + right):
                return True
        grid[row][col] = 0
        return False

    return visit(*maze.entrance)


def call_first(maze, order):
    grid, directions = _grid(maze), [DIRECTIONS[letter] for letter in order]
    exit_row, exit_col = maze.exit

    def visit(row, col):
        if grid[row][col] != 0:
            return False
        if row == exit_row and col == exit_col:
            return True
        grid[row][col] = 1
        for down, right in directions:
            if visit(row + down, col + right):
                return True
        grid[row][col] = 0
        return False

    return visit(*maze.entrance)


def unrolled(maze, order):
    grid, directions = _grid(maze), [DIRECTIONS[letter] for letter in order]
    stack, (exit_row, exit_col) = [(*maze.entrance, 0)], maze.exit
    grid[stack[0][0]][stack[0][1]] = 1
    while stack:
        row, col, tried = stack.pop()
        if row == exit_row and col == exit_col:
            return True
        while tried < 4:
            down, right = directions[tried]
            tried += 1
            if grid[row + down][col + right] == 0:
                grid[row + down][col + right] = 1
                stack += (row, col, tried), (row + down, col + right, 0)
                break
        else:
            grid[row][col] = 0
    return False


def frontier(take, maze, order):
    grid, directions = _grid(maze), [DIRECTIONS[letter] for letter in order]
    waiting, parents = deque([maze.entrance]), {}
    grid[maze.entrance[0]][maze.entrance[1]] = 1
    while waiting:
        row, col = cell = take(waiting)
        if cell == maze.exit:
            return True
        for down, right in directions:
            if grid[row + down][col + right] == 0:
                grid[row + down][col + right] = 1
                parents[ahead := (row + down, col + right)] = cell
                waiting.append(ahead)
    return False


SOLVERS = {
    "look-first": look_first,
    "call-first": call_first,
    "unrolled": unrolled,
    "stack": partial(frontier, deque.pop),
    "queue": partial(frontier, deque.popleft),
}
