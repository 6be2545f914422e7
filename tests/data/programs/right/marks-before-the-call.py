from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int


maze = [[0, 0, 0, 1, 0], [1, 1, 0, 1, 0], [0, 0, 0, 0, 0], [0, 1, 1, 1, 9]]


def explore(p, depth, moves):
    for name, (dx, dy) in {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}.items():
        q = Point(p.x + dx, p.y + dy)
        if not (0 <= q.y < len(maze) and 0 <= q.x < len(maze[0])):
            continue
        if maze[q.y][q.x] == 9:
            return moves + [name]
        if maze[q.y][q.x] == 0:
            maze[q.y][q.x] = 2
            route = explore(q, depth + 1, moves + [name])
            if route is not None:
                return route
    return None


maze[0][0] = 2
print(explore(Point(0, 0), 0, []))
