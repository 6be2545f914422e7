import random

MAZE = """
1 1 1 1 1 1
1 0 0 0 1 1
1 0 1 0 0 1
1 0 0 1 0 1
1 1 1 1 1 1
"""
maze = [[int(v) for v in line.split()] for line in MAZE.strip().splitlines()]
ex, ey = 3, 4
total = 0


def visit(x, y):
    global total
    maze[x][y] = 2
    if x == ex and y == ey:
        total += 1
    else:
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        random.shuffle(steps)
        for a, b in steps:
            if maze[x + a][y + b] == 0:
                visit(x + a, y + b)
    maze[x][y] = 0


visit(1, 1)
print(f"{total} ways out")
