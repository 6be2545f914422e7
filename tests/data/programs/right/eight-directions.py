maze = [
    [1, 1, 1, 1, 1, 1, 1],
    [1, 0, 1, 0, 0, 1, 1],
    [1, 1, 0, 1, 1, 0, 1],
    [1, 0, 1, 1, 0, 1, 1],
    [1, 1, 0, 1, 1, 0, 1],
    [1, 1, 1, 1, 1, 1, 1],
]
MOVE = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
mark = [[0] * len(maze[0]) for _ in maze]


def go(i, j):
    mark[i][j] = 1
    if i == len(maze) - 2 and j == len(maze[0]) - 2:
        return True
    for a, b in MOVE:
        if maze[i + a][j + b] == 0 and not mark[i + a][j + b] and go(i + a, j + b):
            return True
    return False


print(go(1, 1))
