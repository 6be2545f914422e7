WALL, OPEN = "#", "."
grid = [[OPEN, OPEN, OPEN, WALL], [OPEN, WALL, OPEN, OPEN], [OPEN, OPEN, OPEN, OPEN]]


def count_routes(r, c, used):
    if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]):
        return 0
    if grid[r][c] == WALL or (r, c) in used:
        return 0
    if r == len(grid) - 1 and c == len(grid[0]) - 1:
        return 1
    used = used | {(r, c)}
    return sum(count_routes(r + a, c + b, used) for a, b in {(0, 1), (1, 0), (0, -1), (-1, 0)})


print(count_routes(0, 0, frozenset()), "routes")
