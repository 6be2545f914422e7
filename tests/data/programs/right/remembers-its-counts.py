from functools import lru_cache

grid = [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]]


@lru_cache(maxsize=None)
def ways(r, c):
    if r < 0 or c < 0 or grid[r][c] == 1:
        return 0
    if r == 0 and c == 0:
        return 1
    return ways(r - 1, c) + ways(r, c - 1)


print(ways(len(grid) - 1, len(grid[0]) - 1))
